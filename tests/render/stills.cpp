// How soon a path-traced picture clears.

#include "runtime/host/files.hpp"
#include "tests/render/radiance.hpp"
#include "tests/support/pictures.hpp"

using namespace sdfc;

namespace {

const std::string noisy = "\nquality(denoise=false)";

std::string room() {
  const std::string source = sdfview::readFile(SDFC_SOURCE_DIR "/tests/cycles/room.sdf");
  return source.substr(0, source.find("quality("));
}

} // namespace

TEST_CASE("16 denoised paths of a room are close to 1,024, and the denoiser fades as they add up") {
  const auto with = [](const std::string& more, int paths) { return stillOf(room() + more, paths, 128, 72); };
  const sdfview::Image truth = with(noisy, 1024);
  const double early = rmsError(with("", 16), truth);
  CHECK(early < 0.02);
  CHECK(early < 0.6 * rmsError(with(noisy, 16), truth));
  CHECK(rmsError(with("", 1024), truth) < 0.005);
}

TEST_CASE("the denoiser keeps a faint, fine texture and a sharp shadow") {
  const std::string source =
      "plane().paint(p => mix([0.4, 0.4, 0.4], [0.5, 0.5, 0.5], step(0.5, fract(8 * p.x))))\n"
      "box(9, 0.01, 1).translate(0, 6, 1)\nsun(direction=[0, 1, 0], softness=0.002)\n"
      "background(d => [1, 1, 1] * step(0.7, fract(5 * d.x + 3 * d.z)))\n"
      "camera(position=[0, 3, 0], target=[0, 0, 0], up=[0, 0, -1], fov=30deg)";
  const sdfview::Image image = stillOf(source, 16, 64, 64), truth = stillOf(source + noisy, 2048, 64, 64);
  CHECK(rmsError(image, truth) < 0.02);
  // Along a row, the steps between stripes; and the step into the shadow. Both are means over many pixels.
  const auto stripes = [&](const sdfview::Image& picture) {
    double sum = 0;
    for (int y = 4; y < 24; ++y)
      for (int x = 1; x < 64; ++x)
        sum += (picture.at(x, y)[0] - picture.at(x - 1, y)[0]) * (truth.at(x, y)[0] - truth.at(x - 1, y)[0]);
    return sum / (20 * 63);
  };
  const auto shadow = [](const sdfview::Image& picture) {
    double sum = 0;
    for (int x = 0; x < 64; ++x) sum += picture.at(x, 30)[0] - picture.at(x, 33)[0];
    return sum / 64;
  };
  CHECK(stripes(truth) > 25);
  CHECK(stripes(image) == Approx(stripes(truth)).epsilon(0.15));
  CHECK(shadow(truth) > 50);
  CHECK(shadow(image) == Approx(shadow(truth)).epsilon(0.1));
}

TEST_CASE("a sun through glass leaves no fireflies") {
  const std::string source =
      "sphere(0.5).translate(y=0.8).paint(material(transmission=1))\nplane().paint(#888)\n"
      "torus(0.5, 0.2).translate(1, 0.2, 0).paint(material(metallic=1, roughness=0.05))\n"
      "sun(direction=[0.3, 1, 0])\nbackground(#444)\n"
      "camera(position=[0, 0.5, 3], target=[0, 0, 1.2], fov=20deg)";
  const auto firefliesIn = [](const sdfview::Image& image) {
    int count = 0;
    for (int y = 30; y + 1 < image.height; ++y)
      for (int x = 1; x + 1 < image.width; ++x)
        count += image.at(x, y)[1] > 12 + std::max({image.at(x - 1, y)[1], image.at(x + 1, y)[1],
                                                    image.at(x, y - 1)[1], image.at(x, y + 1)[1]});
    return count;
  };
  CHECK(firefliesIn(stillOf(source + noisy, 64, 96, 64)) > 2);
  CHECK(firefliesIn(stillOf(source, 64, 96, 64)) == 0);
}

TEST_CASE("paths aim at a small bright part of the background, and its light is right") {
  // A cap whose cosine is within c of 1 gives a white that faces it 2c - c^2 of its radiance.
  const double cap = 2e-4, expected = 0.5 * 2500 * (2 * cap - cap * cap);
  for (const auto& [disc, height] :
       {std::pair{"step(1 - 2e-4, dot(d, [0.6, 0.8, 0]))", 0.8},
        {"step(1 - 2e-4, 0.6 * d.z + 0.8 * d.y)", 0.8},
        {"step(1 - 2e-4, dot(d, [cos(time), sin(time), 0])) + 0", std::sin(testTime)}}) {
    CAPTURE(disc);
    const sdfview::FloatImage image = radianceOf(
        fmt::format(
            "plane().paint(material(color=[0.5, 0.5, 0.5], specular=0))\nsun(color=#000)\n"
            "background(d => [2500, 2500, 2500] * ({}))\ncamera(position=[0, 1, 1], target=[0, 0, 0])",
            disc),
        32);
    checkColor(meanOf(image), Vec3(expected * height), 0.02);
    for (const auto& pixel : image.pixels) REQUIRE(pixel[0] == Approx(expected * height).epsilon(0.5));
  }
}

TEST_CASE("balls and boxes in closed form give the light that marching them does") {
  const std::string source =
      room() + "param lift = 0.3 in [0, 1]\nsphere(0.1 + lift / 3).translate(0, lift + sin(time), 0.5)";
  const sdfview::FloatImage met = radianceOf(source, 64, 64, 36),
                            marched = radianceOf(source, 64, 64, 36, {.optimize = false});
  for (int y = 0; y < 36; y += 6)
    for (int x = 0; x < 64; x += 8) {
      CAPTURE(x, y);
      checkColor(meanOf(met, x, y, 8, 6), meanOf(marched, x, y, 8, 6), 0.02);
    }
  CHECK(shaderOf(source, {.dump = Dump::Plan, .hostBuffers = true, .render = Render::Path})
            .find("in closed form") != std::string::npos);
}
