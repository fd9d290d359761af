// Glass and volumes of any size, against closed forms.

#include "tests/render/equals.hpp"
#include "tests/render/radiance.hpp"

using namespace sdfc;

namespace {

double shadowUnder(const std::string& shape) {
  return seenFrom(shape + ".translate(y=3)\nplane().paint(material(color=#fff, "
                          "specular=0))\nsun(direction=[0.3, 1, 0], "
                          "color=[1, 1, 1])\nbackground(#000)\nquality(ao_samples=0)",
                  "[-0.9, 0.5, 6]", "[-0.9, 0, 0]", 0)
             .y -
         0.02;
}

constexpr double sunCosine = 0.9578;

} // namespace

TEST_CASE("a volume's wall passes the exponential of its depth, however thin") {
  for (const double wall : {0.2, 0.01, 0.0005}) {
    CAPTURE(wall);
    const std::string bubble =
        fmt::format("volume(sphere(2).shell({}), density={}, color=#000)", wall, 0.5 / wall);
    for (const int paths : {0, 16})
      CHECK(seenFrom(bubble + whiteOut, "[0, 0, 5]", "[0, 0, 0]", paths).x ==
            Approx(std::exp(-1)).margin(0.02));
    // At 60 degrees from the normal.
    if (wall < 0.1)
      CHECK(seenFrom(bubble + whiteOut, "[1.732, 0, 5]", "[1.732, 0, 0]", 0).x ==
            Approx(std::exp(-2)).margin(0.02));
    CHECK(shadowUnder(bubble) == Approx(sunCosine * std::exp(-1)).margin(0.02));
  }
}

TEST_CASE("smoke that grows or drifts is shaded as its frozen equal") {
  for (const char* shape :
       {"sphere(0.02 + 0.7 * time)", "box(0.4).scale(0.1 + time).translate(0.3 * time, 0, 0)"})
    checkLikeFrozen(fmt::format("volume({}, density=p => 5 + 4 * noise(3 * p))\nplane(offset=-1)\n"
                                "camera(position=[1, 2, 5], target=[0, 0, 0])",
                                shape));
}

TEST_CASE("each puff of a repeat is shaded by its own size") {
  const std::string puff =
      "fn puff(i) = volume(sphere(1), density=5).scale(0.1 + 0.4 * i)\nplane(offset=-1)\n"
      "camera(position=[0, 1, 7], target=[0, 0, 0])\n";
  checkAlike(puff + "repeat(c => puff(c.x), [2, 0, 0], count=3)",
             puff + "[puff(i).translate(x=2 * i - 2) for i in range(3)]");
}

TEST_CASE("paths find a dense core in thin smoke") {
  // Each has an optical depth of 1 along the ray.
  for (const char* volume :
       {"volume(sphere(5), density=p => 0.01 + 50.78 * exp(-10000 * dot(p, p)), color=#000)",
        "volume(box(5), density=p => 564.2 * exp(-1000000 * (p.z - 1)^2), color=#000).translate(0, 0, time)",
        "volume(box(1), density=p => time / 1.37 * (0.5 + 0.5 * p.z), color=#000)"}) {
    CAPTURE(volume);
    const std::string scene =
        volume + whiteOut + "\ncamera(position=[0, 0, 9], target=[0, 0, 0], fov=0.01deg)";
    CHECK(meanOf(radianceOf(scene, 16)).x == Approx(std::exp(-1)).margin(0.03));
  }
}

TEST_CASE("a pane that is thinner than a pixel has its tint in every pixel, and in its shadow") {
  for (const double thickness : {0.1, 0.004, 0.0002}) {
    CAPTURE(thickness);
    const auto pane = [&](const char* size) {
      return fmt::format("box({}).paint(material(transmission=1, color=[1, 0.3, 1], depth={}))",
                         fmt::format(fmt::runtime(size), thickness / 2), thickness);
    };
    const sdfview::FloatImage image = radianceOf(
        pane("9, 9, {}") + "\nbackground(d => [1, 1, 1] * step(d.z, "
                           "0))\nsun(color=#000)\ncamera(position=[0, 0, 15], target=[0, 0, 0], fov=20deg)",
        0);
    for (const auto& pixel : image.pixels) REQUIRE(pixel[1] == Approx(0.92 * 0.3).margin(0.02));
    CHECK(shadowUnder(pane("2, {}, 2")) ==
          Approx(sunCosine * 0.92 * std::pow(0.3, 1 / sunCosine)).margin(0.04));
  }
}

TEST_CASE("no glass vanishes, however many lie one within another") {
  // Each takes a share of the green that is its own.
  const std::string nest = "[box(1.5 - 0.1 * i).paint(material(transmission=1, ior=1, color=[1, 1 - 0.02 * "
                           "i, 1])) for i in range(14)]";
  double passed = 1;
  for (int i = 0; i < 14; ++i) passed *= std::pow(1 - 0.02 * i, i < 13 ? 0.2 : 0.4);
  CHECK(
      seenFrom(
          nest +
              "\nbox(3, 3, 0.1).translate(z=-2).paint(material(color=#000, specular=0, emission=[1, 1, 1]))" +
              blackOut,
          "[0, 0, 5]", "[0, 0, 0]", 0)
          .y == Approx(passed).epsilon(0.01));
}
