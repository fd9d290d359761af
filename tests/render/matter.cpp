// Glass, shapes that shine, volumes and the camera's work, in the live picture.

#include "tests/render/equals.hpp"
#include "tests/render/radiance.hpp"

using namespace sdfc;

namespace {

const std::string glassOf = "paint(material(transmission=1, ";

/// The greatest step in brightness between neighbours along the middle row, or over all rows.
double steepest(const sdfview::FloatImage& image, int bottom, int rows) {
  double most = 0;
  for (int x = 1; x < image.width; ++x)
    most = std::max(most,
                    std::abs(meanOf(image, x, bottom, 1, rows).x - meanOf(image, x - 1, bottom, 1, rows).x));
  return most;
}

} // namespace

TEST_CASE("the glass that is written later fills an overlap") {
  // With no change of index, nothing is reflected. Red is left alone by the one, and blue by the other.
  const std::string outer = "box(1)." + glassOf + "ior=1, color=[1, 0.5, 0.5]))",
                    inner = "box(0.5)." + glassOf + "ior=1, color=[0.5, 0.5, 1]))";
  for (const int paths : {0, 4}) {
    const auto through = [&](const std::string& scene) {
      return seenFrom(scene + whiteOut, "[0, 0, 5]", "[0, 0, 0]", paths);
    };
    checkColor(through(fmt::format("{}\n{}", outer, inner)), {0.5, 0.25, 0.5}, 0.02);
    checkColor(through(fmt::format("({} | {}).rotate_z(time)", outer, inner)), {0.5, 0.25, 0.5}, 0.02);
    checkColor(through(fmt::format("{}\n{}", inner, outer)), {1, 0.25, 0.25}, 0.02);
    checkColor(through(outer + "\nbox(0.5).paint(material(color=#000, specular=0, emission=[1, 1, 1]))"),
               {1, std::sqrt(0.5), std::sqrt(0.5)}, 0.02);
  }
}

TEST_CASE("glasses that touch have one face between them") {
  const std::string scene = "box(9, 9, 0.5).translate(0, 0, 0.5)." + glassOf +
                            "ior=1.5))\nbox(9, 9, 0.5).translate(0, 0, -0.5)." + glassOf +
                            "ior=1.33))\nbackground(d => [1, 1, 1] * step(d.z, 0))\nsun(color=#000)";
  for (const int paths : {0, 64})
    checkColor(seenFrom(scene, "[0, 0, 5]", "[0, 0, 0]", paths), Vec3(0.96 * 0.9964 * 0.98), 0.01);
}

TEST_CASE("glass bends a ray by Snell's law, and traps it past the critical angle") {
  const std::string sky = "\nbackground(d => 0.5 + 0.5 * d)\nsun(color=#000)\nquality(bounces=0)";
  const std::string water = "plane()." + glassOf + "ior=1.5))" + sky;
  // From below at 30 degrees, 5.5% is reflected and the rest leaves with a sine of 0.75.
  const Vec3 out = seenFrom(water, "[0, -1, 0]", "[0.57735, 0, 0]", 0);
  CHECK(out.x == Approx(0.945 * 0.875 + 0.055 * 0.75).margin(0.01));
  checkColor(seenFrom(water, "[0, -1, 0]", "[1, 0, 0]", 0), 0.5 + 0.5 * glm::normalize(Vec3(1, -1, 0)), 0.01);
}

TEST_CASE("glass tints a shadow, a volume dims it, and a light casts none") {
  const std::string floor =
      "\nplane().paint(material(color=#fff, specular=0))\nsun(direction=[0, 1, 0], color=[1, 1, 1])\n"
      "background(#000)\nquality(ao_samples=0)";
  const auto under = [&](const std::string& shape) {
    return seenFrom(shape + ".translate(0, 3, 0)" + floor, "[0, 1, 4]", "[0, 0, 0]", 0) - 0.02;
  };
  checkColor(under("box(1, 0.5, 1)." + glassOf + "ior=1, color=[1, 0.5, 0.2]))"), {1, 0.5, 0.2}, 0.05);
  checkColor(under("volume(box(1, 0.5, 1), density=1)"), Vec3(std::exp(-1)), 0.05);
  checkColor(under("light(box(1, 0.5, 1), 0.0001)"), Vec3(1), 0.02);
  checkColor(under("box(1, 0.5, 1)"), Vec3(0), 0);
}

TEST_CASE("a shape's light is shadowed, and has a halo") {
  const std::string scene =
      "light(sphere(0.2).translate(0, 3, 0), 100)\nplane().paint(#fff)\nbackground(#000)\n";
  CHECK(seenFrom(scene, "[0, 1, 4]", "[0, 0, 0]", 0).x > 0.4);
  CHECK(seenFrom(scene + "box(0.5, 0.05, 0.5).translate(0, 2, 0)", "[0, 1, 4]", "[0, 0, 0]", 0).x < 0.03);
  checkColor(seenFrom(scene, "[0, 3, 4]", "[0, 3, 0]", 0), Vec3(100), 0.001);
  CHECK(seenFrom(scene, "[0, 3, 4]", "[0, 3.21, 0]", 0).x > 0.1);
  CHECK(seenFrom(scene, "[0, 3, 4]", "[0, 4, 0]", 0).x == 0);
}

TEST_CASE("a halo shows once through any number of panes, and in a mirror") {
  const std::string glow = "light(sphere(0.1).translate(0.13, 0, 0), [4, 0, 0])\nbackground(#000)\n";
  const auto seen = [&](const std::string& more, const char* target) {
    return seenFrom(glow + more, "[0, 0, 5]", target, 0).x;
  };
  const auto panesAt = [](const std::string& x) {
    return "[box(1, 1, 0.01).translate(" + x + ", 0, z)." + glassOf +
           "ior=1, specular=0)) for z in [0.15, 0.2, 1]]";
  };
  const double open = seen(panesAt("1.05"), "[0, 0, 0]");
  REQUIRE(open > 0.1);
  CHECK(seen(panesAt("0"), "[0, 0, 0]") == Approx(open).epsilon(0.2));
  CHECK(seen("box(1, 0.01, 3).translate(y=-1.01).paint(material(color=#000, specular=0, roughness=0, "
             "reflect=1))",
             "[0, -2, 0]") > 0.1);
}

TEST_CASE("endless lamps light the street wherever the camera goes") {
  const std::string street =
      "light(sphere(0.1).repeat([3, 0, 0]).translate(0, 1, 0), 100)\nplane().paint(#fff)\nbackground(#000)";
  checkColor(seenFrom(street, "[300, 1, 4]", "[300, 0, 0]", 0), seenFrom(street, "[0, 1, 4]", "[0, 0, 0]", 0),
             0.02);
  CHECK(seenFrom(street, "[300, 1, 4]", "[300, 0, 0]", 0).x > 0.9);
}

TEST_CASE("a cloud shades itself, and a solid stands inside it") {
  const std::string cloud = "volume(sphere(1), density=8)\nsun(direction=[1, 0, 0])\nbackground(#000)\n";
  CHECK(seenFrom(cloud, "[5, 0, 1]", "[0, 0, 0]", 0).x > 3 * seenFrom(cloud, "[-5, 0, 1]", "[0, 0, 0]", 0).x);
  checkColor(seenFrom("volume(box(1), density=1, color=#000)\nbox(0.5).paint(material(color=#000, "
                      "specular=0, emission=[1, 1, 1]))" +
                          blackOut,
                      "[0, 0, 5]", "[0, 0, 0]", 0),
             Vec3(std::exp(-0.5)), 0.02);
}

TEST_CASE("fog thins with height, and shafts have shadows") {
  const std::string wall =
      "box(99, 99, 1).translate(0, 0, -1).paint(material(color=#000, specular=0, emission=[1, 1, 1]))\n"
      "fog(color=#000, density=0.5, height=2)" +
      blackOut;
  for (const int paths : {0, 4}) {
    checkColor(seenFrom(wall, "[0, 2, 4]", "[0, 2, 0]", paths), Vec3(std::exp(-2 * std::exp(-1))), 0.01);
    checkColor(seenFrom(wall, "[0, 0, 4]", "[0, 3, 0]", paths),
               Vec3(std::exp(-0.5 * 5 * (1 - std::exp(-1.5)) / 1.5)), 0.01);
  }
  const std::string roof = "box(2, 0.1, 30).translate(2, 2, 0)\nsun(direction=[0, 1, "
                           "0])\nbackground(#000)\nfog(color=#000, density=0.1, shafts=true)";
  const double open = seenFrom(roof, "[-1, 0, 5]", "[-1, 0, 0]", 0).x;
  CHECK(open > 0.1);
  CHECK(seenFrom(roof, "[-1, 0, 5]", "[-1, 0, 0]", 256).x == Approx(open).epsilon(0.05));
  CHECK(seenFrom(roof, "[2, 0, 5]", "[2, 0, 0]", 0).x == 0);
}

TEST_CASE("a shape that shines bleeds through wax from behind, and never by more than it gives") {
  const auto backOf = [](double half) {
    return seenFrom(fmt::format("box(2, 2, {}).paint(material(color=#fff, subsurface=0.2))\n"
                                "light(sphere(0.5).translate(0, 0, -4), 64 * #fff)\nbackground(#000)",
                                half),
                    "[0, 0, 5]", "[0, 0, 0]", 0)
        .x;
  };
  CHECK(backOf(0.03) > 0.08);
  CHECK(backOf(0.03) < 1);
  CHECK(backOf(1) < 0.03);
}

TEST_CASE("light bleeds through thin wax, and not through thick") {
  const auto backOf = [](double half, double subsurface, int paths) {
    return seenFrom(fmt::format("box(2, 2, {}).paint(material(color=#fff, subsurface={}))\nsun(direction=[0, "
                                "0, -1])\nbackground(#000)",
                                half, subsurface),
                    "[0, 0, 5]", "[0, 0, 0]", paths)
        .x;
  };
  for (const int paths : {0, 32}) {
    CHECK(backOf(0.03, 0.2, paths) > 0.08);
    CHECK(backOf(1, 0.2, paths) < 0.03);
    CHECK(backOf(0.03, 0, paths) < 0.03);
  }
}

TEST_CASE("a bump shades as the slope that it stands for, under any move") {
  const std::string look = ".paint(material(color=#fff, specular=0))\nsun(direction=[1, 1, 0], color=[1, 1, "
                           "1])\nbackground(#000)\nquality(ao_samples=0)";
  // Rising by a half along x, a face is at a cosine of 0.5 / sqrt(2.5) to that sun.
  for (const char* shape :
       {"plane().bump(p => 0.5 * p.x)", "box(1).bump(p => 0.5 * p.x).scale(3).translate(0, -3, 0)",
        "box(1).bump(p => 0.5 * p.z).rotate_y(90deg).translate(0, -1, 0)",
        "box(1).bump(p => -0.5 * p.x).flip([1, 0, 0]).translate(0, -1, 0)"}) {
    CAPTURE(shape);
    CHECK(seenFrom(shape + look, "[0, 5, 1]", "[0, 0, 0]", 0).x ==
          Approx(0.02 + 0.5 / std::sqrt(2.5)).epsilon(0.02));
  }
}

TEST_CASE("paint sees the direction to the eye in its own space") {
  checkColor(seenFrom("box(1).paint((p, n, v) => material(color=#000, specular=0, emission=0.5 + 0.5 * "
                      "v)).rotate_y(90deg).scale(2)" +
                          blackOut,
                      "[0, 6, 8]", "[0, 0, 0]", 0),
             {0.1, 0.8, 0.5}, 0.01);
}

TEST_CASE("a rough floor blurs what it reflects") {
  const auto edge = [](const char* roughness) {
    return steepest(
        radianceOf(
            fmt::format(
                "box(0.5, 2, 0.1).translate(0, 2, -2).paint(material(color=#000, emission=[1, 1, 1]))\n"
                "plane().paint(material(color=#000, reflect=1{})){}\n"
                "camera(position=[0, 2, 2], target=[0, 0, 0], fov=20deg)",
                roughness, blackOut),
            0, 64, 32),
        0, 8);
  };
  CHECK(edge(", roughness=0") > 0.45);
  CHECK(edge("") > 0.45);
  CHECK(edge(", roughness=0.4") < 0.2);
}

TEST_CASE("ambient light comes from the whole background") {
  for (const char* live : {"1", "(1 + 0 * sin(time) + 0.0001 * time)"}) {
    const auto faceAt = [&](const char* sky, const char* position) {
      return seenFrom(fmt::format("box(1).paint(material(color=#fff, "
                                  "specular=0))\nsun(color=#000)\nbackground(d => [1, 1, 1] * {} * {})",
                                  sky, live),
                      position, "[0, 0, 0]", 0)
          .x;
    };
    CAPTURE(live);
    CHECK(faceAt("100 * step(0.9999, -d.z)", "[0, 5, 1]") < 0.05);
    CHECK(faceAt("step(0, d.z)", "[0, 0, 5]") > 0.3);
    CHECK(faceAt("step(0, d.z)", "[0, 0, -5]") < 0.06);
  }
}

TEST_CASE("a distant pattern fades to its mean, and a near one stays sharp") {
  for (const char* floor :
       {"plane().paint(p => glow(mod(floor(4 * p.x) + floor(4 * p.z), 2)))",
        "plane().paint(p => glow(step(0.5, fract(p.z)))).scale(0.2).rotate_y(0.3)",
        "box(900, 1, 900).paint(p => glow(0.5 + 0.5 * sin(30 * p.z))).translate(0, -1, 0)"}) {
    CAPTURE(floor);
    const auto image =
        radianceOf(fmt::format("fn glow(x) = material(color=#000, specular=0, emission=[x, x, x])\n{}{}\n"
                               "camera(position=[0, 1, 30], target=[0, 1, -70], fov=60deg)",
                               floor, blackOut),
                   0, 120, 120);
    double far = 0, near = 0;
    for (int x = 0; x < 120; ++x) {
      for (int y = 53; y < 58; ++y) far += std::pow(colorAt(image, x, y).x - 0.5, 2) / 600;
      for (int y = 0; y < 10; ++y) near += std::pow(colorAt(image, x, y).x - 0.5, 2) / 1200;
    }
    CHECK(std::sqrt(far) < 0.1);
    CHECK(std::sqrt(near) > 0.25);
  }
}

TEST_CASE("a pattern is averaged by the period that it has now") {
  checkLikeFrozen("let k = 2 + 40 * smoothstep(2, 3, time)\nplane().paint(p => mix(#000, #fff, mod(floor(k * "
                  "p.x) + floor(k * p.z), 2)))\n"
                  "sphere(9).translate(z=-30)\ncamera(position=[0, 1, 9], target=[0, 0.7, 0])");
}

TEST_CASE("a lens blurs what is out of focus") {
  for (const int paths : {0, 32}) {
    const auto edge = [&](const char* focus) {
      return steepest(
          radianceOf(fmt::format("box(5, 5, 0.01).translate(5, 0, 0).paint(material(color=#000, specular=0, "
                                 "emission=[1, 1, 1])){}\n"
                                 "camera(position=[0, 0, 5], target=[0, 0, 0], fov=20deg, aperture=0.2{})",
                                 blackOut, focus),
                     paths, 32, 32),
          0, 32);
    };
    CHECK(edge("") > 0.9);
    // The edge is spread over a disc of 0.4, whose middle pixel of 0.055 holds 17%.
    CHECK(edge(", focus=2.5") == Approx(0.175).margin(0.03));
  }
}

TEST_CASE("post develops the picture") {
  const auto corner = [](const std::string& post, const char* grey = "0.2") {
    return int(
        pictureOf(fmt::format("sphere(1)\nbackground([1, 1, 1] * {})\n{}", grey, post), {}).at(0, 0)[1]);
  };
  CHECK(corner("post(exposure=1)") == corner("", "0.4"));
  CHECK(corner("post(tonemap=\"none\")", "1") == 255);
  CHECK(corner("post(tonemap=\"agx\")", "0.18") == Approx(127).margin(2));
  CHECK(corner("post(tonemap=\"agx\")", "2") < 240);
  CHECK(corner("post(vignette=0.5)") == Approx(corner("", "0.1")).margin(2));
  CHECK(corner("post((c, uv) => c + 0.1)\npost((c, uv) => 2 * c * step(0.9, uv.y) * step(uv.x, 0.1))") ==
        corner("", "0.6"));
}

TEST_CASE("bloom spreads bright light, with buffers and without") {
  const std::string ball = "sphere(1).paint(material(color=#000, emission=[9, 9, 9]))\ncamera(position=[0, "
                           "0, 9], target=[0, 0, 0])" +
                           blackOut;
  sdfview::useHeadlessContext();
  for (const Options& options : {Options{}, Options{.target = Target::Tabs}, Options{.hostBuffers = true}}) {
    const auto picture = [&](const char* post) {
      return render(sdfview::Shader(compile({"s.sdf", ball + post}, options)), {160, 90});
    };
    CHECK(picture("").at(98, 45)[0] == 0);
    CHECK(picture("\npost(bloom=1)").at(98, 45)[0] > 60);
    CHECK(picture("\npost(bloom=1)").at(0, 0)[0] < 10);
  }
}

TEST_CASE("a scene with no settings fills any window, and stands out from its floor") {
  for (const char* shape :
       {"sphere(1)", "box(3, 0.3, 0.3)", "capsule([0, 0, 0], [0, 3, 0], 0.3)", "torus(1, 0.2)"})
    for (const auto& [width, height] : {std::pair{160, 90}, {90, 160}, {100, 100}}) {
      const sdfview::Image image = pictureOf(shape, {.view = View::Silhouette}, width, height);
      double reach = 0;
      for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
          if (image.at(x, y)[0] > 0)
            reach =
                std::max({reach, std::abs((2.0 * x + 1) / width - 1), std::abs((2.0 * y + 1) / height - 1)});
      CAPTURE(shape, width, height);
      CHECK(reach > 0.75);
      CHECK(reach < 0.92);
    }
  for (const bool optimize : {false, true}) {
    const sdfview::Image image = pictureOf("sphere(1)\nplane(offset=-1)", {.optimize = optimize});
    CHECK(image.at(48, 20)[0] - image.at(48, 20)[2] > 80);
    CHECK(std::abs(image.at(5, 50)[0] - image.at(5, 50)[2]) < 15);
  }
}

TEST_CASE("optimizing does not change glass, lights or volumes") {
  for (const char* scene :
       {"(cylinder(0.6, 0.7) - cylinder(0.5, 0.7).translate(0, 0.2, 0)).paint(material(transmission=1))\n"
        "[box(0.12).rotate_x(i).translate(0.3 * sin(i), 0.2 * i - 0.3, 0.3 * "
        "cos(i)).paint(material(transmission=1, color=[random(i), 0.5, 0.5])) for i in range(6)]",
        "sphere(0.7).displace(p => 0.05 * sin(9 * p.y)).paint(material(transmission=1, "
        "color=#f80))\nbox(0.2).twist(3)",
        "light(torus(0.6, 0.03).rotate_x(time), 9)\nvolume(sphere(0.3), density=3).repeat([1, 0, 0], "
        "count=[3, 1, 1])\nbox(0.1)"}) {
    const std::string whole = scene + std::string("\nplane(offset=-0.7).paint(#bbb)");
    CAPTURE(scene);
    CHECK(differingShare(pictureOf(whole, {}, 161, 91), pictureOf(whole, {.optimize = false}, 161, 91)) <
          0.01);
  }
}
