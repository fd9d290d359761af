// Unlit, toon and shadow-only materials, spot lamps, halos, a fixed camera and a clear background.

#include "tests/render/radiance.hpp"

#include <numbers>

using namespace sdfc;

namespace {

const std::string fromAbove = "\ncamera(position=[0, 4, 0], target=[0, 0, 0], up=[0, 0, -1], fov=90deg)\n";
/// Out of the camera's sight, it shades all that has z > 0 from a sun overhead.
const std::string roof = "\nbox(30, 0.5, 15).translate(0, 5, 15)\n";

/// Unlike a radiance, it keeps its alpha.
sdfview::FloatImage withAlpha(const std::string& source, int paths) {
  return radianceOf(source, paths, 32, 32, {.transparent = true});
}

} // namespace

TEST_CASE("an unlit material shows its colour exactly, in any light") {
  for (const int paths : {0, 4})
    for (const char* lighting :
         {"", "sun(color=#000)\nbackground(#000)", "daylight()\npost(tonemap=\"agx\")"}) {
      CAPTURE(paths, lighting);
      const std::string source =
          fmt::format("box(1).paint(material(unlit=true, color=#ff8820))\n{}", lighting);
      CHECK(stillOf(source, paths, 16, 16).at(8, 8) == sdfview::Rgb{255, 136, 32});
    }
}

TEST_CASE("bloom and a clear background spare an unlit colour the tone mapping, and no other") {
  const auto sceneOf = [](const char* unlit, const char* tonemap) {
    return fmt::format("box(1).translate(x=-1).paint(material({}, color=#ff8820))\n"
                       "box(1).translate(x=1).paint(material(color=#000, specular=0, emission=#fff))\n"
                       "camera(position=[0, 0, 3], target=[0, 0, 0], fov=20deg)\npost(tonemap=\"{}\"",
                       unlit, tonemap);
  };
  for (const auto& [unlit, tonemap] : {std::pair{"unlit=true", "default"}, {"ramp=x => #fff", "agx"}}) {
    const std::string scene = sceneOf(unlit, tonemap);
    const sdfview::Rgb lit = pictureOf(scene + ")", {}, 32, 32).at(24, 16);
    REQUIRE(lit[0] < 250);
    for (const Target target : {Target::Shadertoy, Target::Tabs})
      for (const bool transparent : {false, true})
        for (const auto& [paths, quality] : {std::pair{0, ""},
                                             {0, "quality(antialias=2)"},
                                             {40, "quality(denoise=false)"},
                                             {40, "quality(denoise=true)"}}) {
          CAPTURE(scene, target, transparent, paths, quality);
          const sdfview::Shader shader = hostedShaderOf(scene + ", bloom=0.0001)\n" + quality, paths,
                                                        {.target = target, .transparent = transparent});
          sdfview::Inputs inputs{32, 32};
          for (; inputs.frame < 8; ++inputs.frame) shader.drawBuffers(inputs);
          const sdfview::Image image = render(shader, inputs, {.paths = paths});
          CHECK(image.at(8, 16) == sdfview::Rgb{255, 136, 32});
          CHECK(image.at(24, 16) == lit);
        }
  }
}

TEST_CASE("an unlit colour reaches its very edge on a clear background") {
  const std::string scene = "sphere(1).paint(material(unlit=true, color=#fff))\npost(bloom=0.0001)";
  for (const Target target : {Target::Shadertoy, Target::Tabs})
    for (const int paths : {0, 64}) {
      CAPTURE(target, paths);
      const auto image = renderLinear(hostedShaderOf(scene, paths, {.target = target, .transparent = true}),
                                      {32, 32}, {.paths = paths});
      int edges = 0;
      for (const auto& pixel : image.pixels) {
        CHECK(pixel[0] == Approx(pixel[3]).margin(0.005));
        edges += pixel[3] > 0.1 && pixel[3] < 0.9;
      }
      CHECK(edges > 20);
      CHECK(image.at(1, 1)[3] < 0.001);
    }
}

TEST_CASE("an unlit colour behind glass is denoised as well on a clear background") {
  const std::string scene = "box(9, 9, 0.1).paint(material(transmission=1, ior=2.5))\n"
                            "box(9, 9, 0.1).translate(z=-1).paint(material(unlit=true, color=#fff))\n"
                            "camera(position=[0, 0, 3], target=[0, 0, 0], fov=5deg)\npost(tonemap=\"agx\")" +
                            whiteOut;
  const auto grainOf = [&](bool transparent) {
    const sdfview::Image image =
        render(hostedShaderOf(scene, 16, {.transparent = transparent}), {32, 32}, {.paths = 16});
    double sum = 0;
    for (int y = 0; y < 32; ++y)
      for (int x = 1; x < 32; ++x) sum += std::abs(image.at(x, y)[1] - image.at(x - 1, y)[1]);
    return sum / (32 * 31);
  };
  CHECK(grainOf(true) < grainOf(false) + 0.5);
}

TEST_CASE("a ramp is given the light that the surface gets") {
  const std::string scene = "fn toon(blue) = material(ramp=x => [x, step(1.2, x), blue])\n"
                            "plane().paint(toon(0.3))\nsun(direction=[0, 1, 0], color=[1, 1, 1])\n"
                            "sun(direction=[0, 0.6, -0.8], color=[0.5, 0.5, 0.5])\nbackground(#fff)" +
                            roof + fromAbove;
  for (const int paths : {0, 16})
    for (const char* extra : {"", "sphere(0.1).translate(9, 0, -9).paint(material(transmission=1))"}) {
      CAPTURE(paths, extra);
      const auto image = radianceOf(scene + extra, paths);
      checkColor(colorAt(image, 8, 12), {1.3, 1, 0.3}, 0.01);
      checkColor(colorAt(image, 8, 3), {0.3, 0, 0.3}, 0.01);
    }
}

TEST_CASE("a ramp counts shapes that shine, and their shadows") {
  const std::string scene =
      "plane().paint(material(ramp=x => [x, x, x]))\nlight(sphere(0.2).translate(y=2), [50, 50, 50])\n";
  for (const int paths : {0, 4}) {
    CAPTURE(paths);
    checkColor(seenFrom(scene + "background(#000)", "[0, 1, 3]", "[0, 0, 0]", paths), Vec3(0.5), 0.02);
    CHECK(seenFrom(scene + "sphere(0.4).translate(y=1)", "[0, 1, 3]", "[0, 0, 0]", paths).x < 0.01);
  }
}

TEST_CASE("a ramp counts the shadows of glass and of volumes") {
  const std::string scene = "plane().paint(material(ramp=x => [x, x, x]))\n"
                            "sun(direction=[0, 1, 0], color=[1, 1, 1])\nbackground(#000)\n";
  for (const int paths : {0, 4})
    for (const char* half :
         {"box(3, 0.5, 3).translate(y=5).paint(material(transmission=1, ior=1, color=0.5 * #fff, depth=1))",
          "volume(box(3, 0.5, 3), density=log(2), color=#000).translate(y=5)"}) {
      CAPTURE(paths, half);
      checkColor(seenFrom(scene + half, "[0, 1, 3]", "[0, 0, 0]", paths), Vec3(0.5), 0.03);
    }
}

TEST_CASE("clear glass dims a light as much however thick it is, under a ball's centre too") {
  const auto under = [](const std::string& shape, double softness) {
    return seenFrom(fmt::format("plane().paint(material(ramp=x => [x, x, x]))\nbackground(#000)\n"
                                "sun(direction=[0, 1, 0], color=[1, 1, 1], softness={})\n"
                                "{}.translate(y=2).paint(material(transmission=1))",
                                softness, shape),
                    "[0, 0.3, 3]", "[0, 0, 0]", 0);
  };
  for (const double softness : {0.05, 0.2})
    for (const char* shape : {"sphere(0.6)", "sphere(1.5)", "box(2, 1.5, 2)"}) {
      CAPTURE(softness, shape);
      checkColor(under(shape, softness), under("box(2, 0.3, 2)", softness), 0.02);
    }
}

TEST_CASE("an empty shadow-only floor is clear in fog, and outside a spot lamp's cone") {
  for (const int paths : {0, 16})
    for (const char* more :
         {"fog(color=#f00, density=0.2)",
          "fog(height=1)\nsphere(0.1).translate(y=-1).paint(material(metallic=1))",
          "lamp(position=[0, 3, 0], angle=30deg)\nbackground(#000)\nbox(0.5).translate(6, 1, 0)"}) {
      CAPTURE(paths, more);
      const auto image = withAlpha("plane().paint(material(shadow_only=true))" + fromAbove + more, paths);
      for (const auto& pixel : image.pixels) REQUIRE(maxOf(Vec3(pixel[0], pixel[2], pixel[3])) < 0.01);
    }
}

TEST_CASE("a sun that has left the background leaves no shadow on a shadow-only floor") {
  const std::string scene =
      "plane().paint(material(shadow_only=true))\nsun(color=#000)\nbox(0.5).translate(3, 5, 0)" + fromAbove;
  const std::string setting = "9000 * (1 - smoothstep(0, 1, time)) * step(0.9998, dot(d, [0.6, 0.8, 0]))";
  const auto under = [&](const std::string& sun) {
    return meanOf(radianceOf(fmt::format("{}background(d => [0.3, 0.3, 0.3] + {})", scene, sun), 64), 5, 7, 3,
                  2);
  };
  checkColor(under(setting), under("0"), 0.02);
}

TEST_CASE("a finish that a style overrules gets a warning") {
  const Result result = compile({"test.sdf", "sphere(1).paint(material(unlit=true, transmission=1))"});
  REQUIRE(result.diagnostics.size() == 1);
  CHECK(result.diagnostics[0].message == "`transmission` does nothing beside `unlit`");
}

TEST_CASE("a shadow-only floor shows the background, but for the shadows on it") {
  const std::string floor =
      "plane().paint(material(shadow_only=true))\n"
      "sun(direction=[0, 1, 0], color=[9, 9, 9])\nbackground(d => [0.2, 0.3, 0.4] + 0.1 * d.x)";
  const std::string roofed = floor + roof + fromAbove;
  for (const int paths : {0, 64}) {
    CAPTURE(paths);
    const auto open = radianceOf(floor + fromAbove, paths), shaded = radianceOf(roofed, paths);
    checkColor(meanOf(open), {0.2, 0.3, 0.4}, 0.01);
    checkColor(meanOf(shaded, 0, 10, 16, 6), {0.2, 0.3, 0.4}, 0.03);
    CHECK(meanOf(shaded, 0, 0, 16, 6).z < 0.03);
    const auto clear = withAlpha(roofed, paths);
    CHECK(clear.at(16, 28)[3] < 0.05);
    CHECK(clear.at(16, 4)[3] > 0.9);
    CHECK(maxOf(meanOf(clear)) < 1e-4);
  }
}

TEST_CASE("glass leaves a shadow-only floor the light that passes through it") {
  const std::string floor =
      "plane().paint(material(shadow_only=true))\nbackground(#000)\n"
      "let pane = box(30, 0.5, 30).translate(y=5)\n"
      "fn glass(ior, grey) = material(transmission=1, ior=ior, color=grey * #fff, depth=1)\n";
  const auto lightLeft = [&](const std::string& rest, int paths) {
    const auto image = withAlpha(floor + rest + fromAbove, paths);
    double sum = 0;
    for (int x = 14; x < 18; ++x) sum += image.at(x, 16)[3] / 4;
    return 1 - sum;
  };
  const std::string sun = "\nsun(direction=[0, 1, 0], color=[9, 9, 9], softness=0.01)",
                    lamp = "\nsun(color=#000)\nlamp(position=[0, 20, 0], power=3000)";
  const auto passed = [](double ior) { return 1 - std::pow((ior - 1) / (ior + 1), 2); };
  for (const std::string& light : {sun, lamp}) {
    CAPTURE(light);
    const auto left = [&](const char* shapes) { return lightLeft(shapes + light, 64); };
    CHECK(left("pane.paint(glass(1.5, 1))") == Approx(std::pow(passed(1.5), 2)).margin(0.01));
    CHECK(left("pane.paint(glass(1.5, 0.5))") == Approx(0.5 * std::pow(passed(1.5), 2)).margin(0.01));
    CHECK(left("pane.paint(glass(2, 1))\nbox(9, 0.25, 9).translate(y=5).paint(glass(1.5, 0.25))") ==
          Approx(0.5 * std::pow(passed(2) * passed(2 / 1.5), 2)).margin(0.01));
    CHECK(left("pane.paint(glass(1.5, 1))\npane.translate(y=2)") < 0.01);
    CHECK(lightLeft("pane.paint(glass(1.5, 1))" + light, 0) > 0.7);
  }
  // Neither fog nor what lies beyond a lamp casts a shadow.
  CHECK(lightLeft("pane.paint(glass(1.5, 1))\npane.translate(y=17)\nfog(density=0.1)" + lamp, 64) ==
        Approx(std::pow(passed(1.5), 2)).margin(0.01));
}

TEST_CASE("a clear background leaves each pixel the share that shapes cover, and none of its colour") {
  const std::string view = "\nbackground([0, 0, 5])\nsun(color=#000)\ncamera(position=[0, 0, 9], target=[0, "
                           "0, 0], fov=20deg, ortho=true)";
  const double side = 2 * 9 * std::tan(glm::radians(10.0));
  for (const int paths : {0, 64}) {
    CAPTURE(paths);
    const auto ball = withAlpha("light(sphere(1), [0.5, 0, 0], halo=0)" + view, paths);
    double covered = 0;
    int partly = 0;
    for (const auto& [red, green, blue, alpha] : ball.pixels) {
      REQUIRE(red == Approx(0.5 * alpha).margin(1e-3));
      REQUIRE(blue < 1e-3);
      covered += alpha / (32 * 32);
      partly += alpha > 0.1 && alpha < 0.9;
    }
    CHECK(covered == Approx(std::numbers::pi / (side * side)).epsilon(0.025));
    CHECK(partly > 25);
    const auto smoke = withAlpha("volume(box(9, 9, 0.5), density=1, color=#000)" + view, 4 * paths);
    CHECK(smoke.at(16, 16)[3] == Approx(1 - std::exp(-1)).margin(paths > 0 ? 0.1 : 0.02));
  }
}

TEST_CASE("a spot lamp lights its cone as a plain lamp does, and nothing outside") {
  const auto floorUnder = [](const char* cone, int paths) {
    return radianceOf(fmt::format("plane().paint(material(color=#fff, specular=0))\nbackground(#000)\n"
                                  "lamp(position=[0, 2, 0], power=4{})",
                                  cone) +
                          fromAbove,
                      paths, 32, 32);
  };
  for (const int paths : {0, 16}) {
    const auto plain = floorUnder("", paths);
    for (const char* cone : {", angle=90deg", ", direction=[0, -3, 0], angle=90deg"}) {
      CAPTURE(paths, cone);
      // The cone's edge is 2 from the middle, which is 8 pixels.
      const auto spot = floorUnder(cone, paths);
      checkColor(colorAt(spot, 22, 16), colorAt(plain, 22, 16), 0.01);
      CHECK(colorAt(spot, 25, 16).x < 0.021);
      CHECK(colorAt(plain, 25, 16).x > 0.2);
    }
    const auto aside = floorUnder(", direction=[1, -1, 0]", paths);
    CHECK(colorAt(aside, 24, 16).x > 0.2);
    CHECK(colorAt(aside, 16, 16).x < 0.021);
  }
}

TEST_CASE("`halo` scales the glow about a shape that shines") {
  const auto glowAt = [](const char* halo) {
    const auto image =
        radianceOf(fmt::format("light(sphere(1), [4, 4, 4]{})\nbackground(#000)\n"
                               "camera(position=[0, 0, 9], target=[0, 0, 0], fov=20deg, ortho=true)",
                               halo),
                   0, 64, 64, {.antialias = 1});
    return colorAt(image, 53, 32).x;
  };
  const double usual = glowAt("");
  CHECK(usual > 0.01);
  CHECK(glowAt(", halo=3") == Approx(3 * usual).epsilon(0.001));
  CHECK(glowAt(", halo=0") == 0);
}

TEST_CASE("with `orbit=false` the mouse moves what reads it, and not the camera") {
  const std::string scene =
      "box(0.5)\nsphere(0.2).translate(4 * (?), 1, 0)\ncamera(position=[0, 0, 5], target=[0, 0, 0]";
  const auto with = [&](const char* place, const char* rest) {
    return std::string(scene).replace(scene.find('?'), 1, place) + rest + "\nsun()";
  };
  const auto dragged = [](const std::string& source) {
    return render(sdfview::Shader(shaderOf(source, {})),
                  {.width = 96, .height = 54, .mouse = {72, 27, 1, 1}});
  };
  const sdfview::Image expected = pictureOf(with("0.25", ")"), {});
  CHECK(differingShare(dragged(with("mouse.x - 0.5", ", orbit=false)")), expected, 24) < 0.002);
  CHECK(differingShare(dragged(with("mouse.x - 0.5", ")")), expected, 24) > 0.005);
}
