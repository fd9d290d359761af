// Images and channels in the shader.
#include "tests/support/images.hpp"
#include "tests/render/oracles.hpp"
#include "tests/render/radiance.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/pictures.hpp"

#include <numbers>

namespace sdfc {
namespace {

const std::string labelFile = SDFC_SOURCE_DIR "/examples/material/label.png";

sdfview::Image drawnAs(const std::string& source, const Options& options, const sdfview::Inputs& inputs) {
  const Result result = compile({"test.sdf", source}, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(result), inputs);
}

/// An even sky, and a small sun that gives a surface which faces it as much again as a white of 2.
std::string sunnySky(const TemporaryFolder& folder) {
  constexpr int width = 1024, height = 512, column = 768, row = 128;
  const double solidAngle = 4 * 2 * std::numbers::pi * std::numbers::pi / (width * height) * std::sqrt(0.5);
  return folder.write("sky.hdr", imageFile(ImageKind::Hdr, width, height, [&](int x, int y) {
                        const bool isSun = std::abs(x + 0.5 - column) < 1 && std::abs(y + 0.5 - row) < 1;
                        return Vec4(Vec3(isSun ? 2 * std::numbers::pi / solidAngle : 0.25), 1);
                      }));
}

} // namespace

TEST_CASE("an image at its own size gives its own pixels, and in tabs nearly so") {
  const std::string scene = fmt::format(
      "rect(2, 1).paint(p => image(\"{}\")(p / [2, 1] + 0.5).rgb)\ncamera(target=[0, 0], height=1)",
      labelFile);
  const sdfview::Image file = sdfview::readPng(labelFile),
                       whole = drawnAs(scene, {.hostBuffers = true}, {512, 256});
  // The file's clear corners have no colour to compare.
  CHECK(differingShare(whole, file, 1) < 0.04);
  CHECK(differingShare(drawnAs(scene, {.target = Target::Tabs}, {512, 256}), whole, 24) < 0.015);
  // One tab holds it at half the size.
  CHECK(differingShare(drawnAs(scene, {}, {512, 256}), whole, 48) < 0.1);
}

TEST_CASE("a small image is packed without loss") {
  const TemporaryFolder folder;
  oracle::Dice dice;
  const std::string file = folder.write("a.png", imageFile(ImageKind::Png, 23, 16, [&](int, int) {
                                          return Vec4(glm::abs(dice.point(1, 3)), 1);
                                        }));
  const std::string scene = fmt::format(
      "background(image(\"{}\"))\ncircle(0).translate(9, 9)\ncamera(target=[0, 0], height=1)", file);
  CHECK(differingShare(drawnAs(scene, {}, {23, 16}), sdfview::readPng(file), 1) == 0);
}

TEST_CASE("a fine image is calm far off, also across a seam") {
  const TemporaryFolder folder;
  const std::string checks =
      fmt::format("let checks = image(\"{}\", wrap=\"repeat\")\n",
                  folder.write("a.png", imageFile(ImageKind::Png, 128, 128,
                                                  [](int x, int y) { return Vec4(Vec3((x + y) % 2), 1); })));
  for (const char* shape :
       {"box(99, 99, 1).translate(z=-1).paint(p => material(color=checks(fract(3 * p.xy)), unlit=true))",
        "cylinder(3, 9).translate(z=-3).paint(p => material(color=checks([7.3 * atan(p.x, -p.z), 2 * p.y]), "
        "unlit=true))"})
    for (const bool isHosted : {false, true}) {
      const sdfview::Image image = drawnAs(checks + shape + "\ncamera(position=[0, 2, 3], target=[0, 0, 0])",
                                           {.hostBuffers = isHosted, .antialias = 1}, {41, 41});
      int loud = 0;
      for (const sdfview::Rgb& pixel : image.pixels) loud += std::abs(pixel[0] - 188) > 4;
      CAPTURE(shape, isHosted);
      CHECK(loud == 0);
    }
}

TEST_CASE("a height image displaces without holes") {
  const TemporaryFolder folder;
  const std::string file = folder.write("h.png", imageFile(ImageKind::Png, 12, 12, [](int x, int y) {
                                          return Vec4(Vec3((x * x + 3 * y) % 5 == 0), 1);
                                        }));
  const std::string scene =
      fmt::format("box(1, 0.1, 1).displace(p => 0.4 * image(\"{}\", raw=true)(p.xz / 2 + 0.5).r)", file);
  checkAgainstTinySteps(scene, {0, 0.2, 0}, 1.2, {1, -0.5, 0.7});
}

TEST_CASE("a panorama lights both renderers as its sun and its sky should, with no fireflies") {
  const TemporaryFolder folder;
  const std::string sky = fmt::format("let sky = image(\"{}\")\n", sunnySky(folder)),
                    matte = ".paint(material(color=[0.5, 0.5, 0.5], specular=0))\n";
  // The sun stands 45 degrees over +X.
  for (const auto& [background, toSun] :
       {std::pair{"background(sky)", "[1, 1, 0]"},
        {"background(d => sky(d.rotate_y(time / 1.37 * 90deg)))", "[0, 1, 1]"}})
    for (const int paths : {0, 32}) {
      CAPTURE(background, paths);
      const std::string lit =
          fmt::format("{}{}\nplane(){}camera(position=[0.1, 3, 0.1], target=[0, 0, 0], fov=5deg)", sky,
                      background, matte);
      const sdfview::FloatImage floor = radianceOf(lit, paths, 32, 32);
      const double expected = 0.5 * (0.25 + 2 * std::sqrt(0.5));
      checkColor(meanOf(floor), Vec3(expected), 0.04);
      CHECK(std::ranges::max(floor.pixels)[0] < 1.5 * expected);
      const std::string shaded = fmt::format("{}\nsphere(0.5).translate(10 * {}){}", lit, toSun, matte);
      checkColor(meanOf(radianceOf(shaded, paths)), Vec3(0.5 * 0.25), 0.1);
    }
}

TEST_CASE("sound, keys and a channel's preview reach a scene, also beside its buffers") {
  const TemporaryFolder folder;
  const std::string file = folder.write(
      "a.png", imageFile(ImageKind::Png, 4, 4, [](int, int y) { return Vec4(0, 0, y < 2 ? 0.4 : 0.8, 1); }));
  const std::string paint = fmt::format("[audio(0.25) * waveform(0.75), if key(\"a\") then 1 else 0, "
                                        "channel(1, preview=\"{}\", raw=true)([0.5, 0.9]).b]",
                                        file);
  sdfview::Inputs inputs{32, 32};
  inputs.keyboard.press('A');
  std::fill_n(&inputs.sound.texels[0][120], 16, 51);
  std::fill_n(&inputs.sound.texels[1][376], 16, 255);
  const std::string scene = fmt::format("sphere(1).paint(material(color={}, unlit=true))", paint);
  for (const Options& options : {Options{},
                                 {.target = Target::Tabs, .render = Render::Path},
                                 {.hostBuffers = true, .render = Render::Path}}) {
    const sdfview::Rgb pixel = drawnAs(scene, options, inputs).at(16, 16);
    checkColor(Vec3(pixel[0], pixel[1], pixel[2]), 255.0 * srgbFromLinear({0.2, 1, 0.4}), 0.01);
  }
}

TEST_CASE("paths start again when a key or the sound changes") {
  const sdfview::Shader shader = hostedShaderOf(
      "sphere(1).paint(material(color=[audio(0), if key(\"up\") then 1 else 0, 0], unlit=true))", 1,
      {.linear = true});
  sdfview::Inputs inputs{8, 8};
  for (int i = 0; i < 4; ++i) shader.drawBuffers(inputs);
  inputs.keyboard.press(38);
  checkColor(colorAt(renderFloats(shader, inputs), 4, 4), {0, 1, 0}, 0.01);
  inputs.sound.texels[0].fill(255);
  checkColor(colorAt(renderFloats(shader, inputs), 4, 4), {1, 1, 0}, 0.01);
}

} // namespace sdfc
