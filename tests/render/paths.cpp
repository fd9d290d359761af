// The path tracer against closed forms and against Cycles.

#include "tests/render/radiance.hpp"
#include "tests/support/shell.hpp"

#include <sstream>

using namespace sdfc;

TEST_CASE("a white furnace hides whatever is white") {
  const std::string pair = "(sphere(1) | sphere(0.7).translate(0.9, 0.5, 0.6))";
  for (const std::string& scene :
       {pair + ".paint(material(color=#fff, specular=0))", pair + ".paint(#fff)",
        pair + ".paint(material(color=#fff, metallic=1, roughness=0.8))",
        pair + ".paint(material(color=#fff, metallic=0.5, reflect=0.3, roughness=0.1))",
        pair + ".paint(material(transmission=1))", pair + ".paint(material(transmission=0.8, roughness=0.6))",
        pair + ".paint(material(color=#fff, subsurface=0.3))",
        pair + ".paint(#fff).bump(p => 0.05 * noise(4 * p))",
        "volume(" + pair + ", density=p => 2 + 2 * noise(3 * p), anisotropy=0.6)"}) {
    CAPTURE(scene);
    checkColor(meanOf(radianceOf(
                   scene + whiteOut + "\ncamera(position=[0, 0, 5], target=[0, 0, 0], fov=16deg)", 64)),
               Vec3(1), 0.01);
  }
}

TEST_CASE("light that is aimed at and light that is met add up once") {
  // Walls that shine all round are a furnace too, in which both ways of sampling take part.
  for (const char* material : {"color=#fff, specular=0", "color=#fff, roughness=0.2",
                               "color=#fff, metallic=1, roughness=0.4", "transmission=1, roughness=0.4"}) {
    CAPTURE(material);
    const std::string scene = fmt::format("light(box(3).shell(0.2), 1)\nsphere(1).paint(material({}))\n"
                                          "camera(position=[0, 0, 2.5], target=[0, 0, 0], fov=30deg)",
                                          material);
    checkColor(meanOf(radianceOf(scene, 256)), Vec3(1), 0.01);
  }
}

TEST_CASE("a glass slab passes what Fresnel and Beer say") {
  // Every pair of reflections inside adds one more term of a geometric series.
  const auto passed = [](double reflected, Vec3 once) {
    return (1 - reflected) * (1 - reflected) * once / (1.0 - reflected * reflected * once * once);
  };
  const std::string scene =
      "box(9, 9, 0.25).paint(material(transmission=1, color=[1, 0.5, 0.1], depth=0.5))\n"
      "background(d => [1, 1, 1] * step(d.z, 0))\nsun(color=#000)";
  // At 60 degrees the ray inside is at asin(sin 60 / 1.5), and 8.92% is reflected.
  for (const int paths : {256, 0}) {
    CAPTURE(paths);
    checkColor(seenFrom(scene, "[0, 0, 5]", "[0, 0, 0]", paths), passed(0.04, {1, 0.5, 0.1}), 0.02);
    checkColor(seenFrom(scene, "[4.330127, 0, 2.5]", "[0, 0, 0]", paths),
               passed(0.0892, glm::pow(Vec3(1, 0.5, 0.1), Vec3(1 / std::sqrt(2.0 / 3)))), 0.02);
  }
}

TEST_CASE("an absorbing volume passes the exponential of its depth") {
  for (const int paths : {512, 0})
    for (const auto& [volume, depth] :
         {std::pair{"volume(sphere(1), density=0.6, color=#000)", 1.2},
          {"volume(box(1), density=p => 0.5 + 0.4 * p.z + 0.6 * p.z * p.z, color=#000)", 1.4},
          {"volume(box(0.5), density=0.5, color=#000).scale(2).translate(0, 0, -3)\nvolume(box(1), "
           "density=0.1, color=#000)",
           1.2}}) {
      CAPTURE(paths, volume);
      checkColor(seenFrom(volume + whiteOut, "[0, 0, 5]", "[0, 0, 0]", paths), Vec3(std::exp(-depth)), 0.02);
    }
}

TEST_CASE("a glowing volume shows its emission as far as it is thick") {
  for (const int paths : {256, 0})
    checkColor(seenFrom("volume(box(1), density=0.5, color=#000, emission=[2, 1, 0])" + blackOut, "[0, 0, 5]",
                        "[0, 0, 0]", paths),
               Vec3(2, 1, 0) * (1 - std::exp(-1)), 0.02);
}

TEST_CASE("lights give a matte floor what their closed forms say") {
  const std::string floor = "\nplane().paint(material(color=[1, 0.5, 0.25], specular=0))";
  // Each is 2 above the floor and 1.5 to the side: 2.5 away, at a cosine of 0.8.
  for (const auto& [light, shown] :
       {std::pair{"light(sphere(0.5).translate(1.5, 2, 0), 10)", 10 * 0.25 / 6.25 * 0.8},
        {"light(sphere(0.25), 10).scale(2).translate(1.5 + 3 * (time - 1.37), 2, 0)", 10 * 0.25 / 6.25 * 0.8},
        {"lamp(position=[1.5, 2, 0], power=5)", 5 / 6.25 * 0.8},
        {"sun(direction=[1.5, 2, 0], color=[0.5, 0.5, 0.5], softness=0.3)", 0.5 * 0.8}})
    for (const int paths : {64, 0}) {
      CAPTURE(light, paths);
      // The live picture has a little light from nowhere.
      checkColor(seenFrom(light + floor + "\nbackground(#000)\nquality(ao_samples=0)", "[0, 1, 3]",
                          "[0, 0, 0]", paths),
                 Vec3(1, 0.5, 0.25) * (shown + (paths > 0 ? 0 : 0.02)), paths > 0 ? 0.02 : 0.05);
    }
  checkColor(
      seenFrom(
          "sphere(0.5).translate(1.5, 2, 0).paint(material(color=#000, specular=0, emission=[10, 10, 10]))" +
              floor + blackOut,
          "[0, 1, 3]", "[0, 0, 0]", 64),
      Vec3(1, 0.5, 0.25) * 0.32, 0.02);
}

TEST_CASE("paths agree with Cycles over coarse blocks") {
  for (const std::string name : {"room", "caustic", "smoke"}) {
    const std::string stem = SDFC_SOURCE_DIR "/tests/cycles/" + name;
    const sdfview::FloatImage image = radianceOf(contentsOf(stem + ".sdf"), 1024, 64, 48);
    std::istringstream reference(contentsOf(stem + ".txt"));
    int block = 0;
    for (std::string line; std::getline(reference, line);) {
      if (line.starts_with('#')) continue;
      Vec3 expected;
      std::istringstream(line) >> expected.x >> expected.y >> expected.z;
      CAPTURE(name, block);
      checkColor(meanOf(image, block % 4 * 16, 32 - block / 4 * 16, 16, 16), expected, 0.03);
      ++block;
    }
    CHECK(block == 12);
  }
}

TEST_CASE("paths add up until the view changes, and always in the same way") {
  const std::string scene =
      "param size = 0.6 in [0.2, 1]\nsphere(size).translate(0.2 * time, 0, 0)\nplane(offset=-1)";
  sdfview::useHeadlessContext();
  for (const Options& options :
       {Options{.target = Target::Tabs, .render = Render::Path},
        Options{.hostControls = true, .hostBuffers = true, .render = Render::Path}}) {
    const sdfview::Shader shader(compile({"s.sdf", scene}, options));
    const auto afresh = [&](const sdfview::Inputs& inputs, int paths) {
      return render(shader, inputs, {.paths = paths}).pixels;
    };
    const auto onward = [&](const sdfview::Inputs& inputs) {
      shader.drawBuffers(inputs);
      return renderImagePass(shader, inputs).pixels;
    };
    const sdfview::Inputs first{40, 30, 1};
    afresh(first, 3);
    const auto fourth = onward(first);
    CHECK((fourth == afresh(first, 4)));
    CHECK((fourth != afresh(first, 3)));

    std::vector<sdfview::Inputs> changes{{40, 30, 2}, {48, 30, 1}, {32, 24, 1}};
    if (!options.hostControls) changes.push_back({40, 30, 1, {5, 20, 5, 20}});
    for (const sdfview::Inputs& changed : changes) {
      afresh(first, 3);
      const auto restarted = onward(changed);
      CHECK((restarted == afresh(changed, 1)));
    }
    for (const auto& [uniform, value] : {std::pair{"size", std::vector{0.8}}, {"viewOrbit", {0.3, 0, 0}}}) {
      if (!options.hostControls) continue;
      afresh(first, 3);
      shader.set(uniform, value);
      const auto restarted = onward(first);
      CHECK((restarted == afresh(first, 1)));
    }
  }
}

TEST_CASE("culling does not change what paths find") {
  const std::string crowd =
      "[sphere(0.2).translate(i % 10 * 0.5 - 2, 0.2, floor(i / 10) * 0.5 - 2).paint([random(i), 0.3, 0.3]) "
      "for i in range(40)]\n"
      "box(0.5).twist(1).translate(0, 1, 0).paint(material(transmission=1))\nplane()\nsun(softness=0.8)";
  const auto fast = radianceOf(crowd, 32, 32, 32), plain = radianceOf(crowd, 32, 32, 32, {.optimize = false});
  for (int block = 0; block < 16; ++block)
    checkColor(meanOf(fast, block % 4 * 8, block / 4 * 8, 8, 8),
               meanOf(plain, block % 4 * 8, block / 4 * 8, 8, 8), 0.03);
}

TEST_CASE("no pixel is NaN, whatever the formulas and the params give") {
  const std::string scene =
      "param zero = 0 in [-1, 1]\n"
      "sphere(0.5).paint(p => material(color=[sqrt(p.x), 1 / zero, 0.5], emission=[log(p.y), 0, 0]))\n"
      "box(0.3).translate(1, 0, 0).paint(material(transmission=1, ior=zero, depth=zero, color=#000, "
      "roughness=zero))\n"
      "volume(sphere(0.5).translate(-1, 0, 0), density=p => sqrt(p.y) / zero, anisotropy=1 + zero)\n"
      "light(sphere(zero).translate(0, 1, 0), 1 / zero)\nlamp(position=[0, 0.6, 0], power=1e30)\n"
      "plane(offset=-0.5).paint(material(subsurface=zero)).bump(p => sqrt(p.x))\nfog(height=zero, "
      "shafts=zero)";
  for (const int paths : {4, 0}) {
    const sdfview::FloatImage image = radianceOf(scene, paths, 32, 24);
    CHECK(std::ranges::all_of(
        image.pixels, [](const auto& pixel) { return std::isfinite(pixel[0] + pixel[1] + pixel[2]); }));
  }
}
