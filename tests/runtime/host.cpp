#include "runtime/host/files.hpp"
#include "runtime/host/render.hpp"
#include "tests/support/catch.hpp"

using namespace sdfview;

namespace {

Shader shaderOf(const std::string& color) {
  useHeadlessContext();
  return Shader("void mainImage(out vec4 c, vec2 p) { c = " + color + "; }");
}

std::string errorOf(const std::string& source) {
  useHeadlessContext();
  try {
    const Shader shader(source, "my.glsl");
  } catch (const ShaderError& error) {
    return error.what();
  }
  return "";
}

} // namespace

TEST_CASE("a shader gets Shadertoy's inputs") {
  const Inputs inputs{
      .width = 4, .height = 3, .time = 2.5, .mouse = {1, 2, -3, -4}, .frame = 7, .timeDelta = 0.25};
  const std::pair<std::string, std::array<float, 4>> cases[]{
      {"vec4(p, iTime, iFrame)", {3.5, 0.5, 2.5, 7}},
      {"vec4(iResolution, HW_PERFORMANCE)", {4, 3, 1, 1}},
      {"iMouse", {1, 2, -3, -4}},
      {"vec4(iTimeDelta, iFrameRate, iSampleRate, iDate.x)", {0.25, 4, 44100, 2000}},
      {"vec4(iChannelTime[3], iChannelResolution[3].x, texture(iChannel3, p).xy)", {0, 0, 0, 0}}};
  for (const auto& [color, expected] : cases)
    CHECK(renderFloats(shaderOf(color), inputs).at(3, 0) == expected);
}

TEST_CASE("a picture is upright, clamped, and has no gamma or transparency applied") {
  const Image image =
      render(shaderOf("vec4(p.y > 1.0 ? 9.0 : -9.0, 0.2, p.x > 1.0, 0.0)"), {.width = 3, .height = 2});
  CHECK(image.at(0, 0) == Rgb{255, 51, 0});
  CHECK(image.at(2, 1) == Rgb{0, 51, 255});
}

TEST_CASE("tiles leave no trace") {
  const Shader shader =
      shaderOf("vec4(p.x / iResolution.x, gl_FragCoord.y / iResolution.y, dFdx(p.x * p.x) / 400.0, 1)");
  for (const int samples : {1, 3})
    CHECK(render(shader, {.width = 61, .height = 37}, {.samples = samples, .tile = 15}).pixels ==
          render(shader, {.width = 61, .height = 37}, {.samples = samples}).pixels);
  const Image wide = render(shader, {.width = 40000, .height = 1});
  CHECK(wide.at(39999, 0)[0] == 255);
  CHECK(wide.at(8000, 0)[0] == 51);
}

TEST_CASE("samples are averaged in linear light") {
  const Image image =
      render(shaderOf("vec4(p.x / iResolution.x < 0.5)"), {.width = 1, .height = 1}, {.samples = 4});
  CHECK(image.at(0, 0) == Rgb{188, 188, 188});
}

TEST_CASE("shrinking follows the sRGB curve, which is straight near black") {
  Image pair(2, 1);
  pair.at(1, 0) = {10, 64, 255};
  CHECK(shrink(pair, 1, 1).at(0, 0) == Rgb{5, 44, 188});
  for (int level = 0; level < 256; ++level) {
    const auto grey = static_cast<std::uint8_t>(level);
    pair.at(0, 0) = pair.at(1, 0) = {grey, grey, grey};
    CHECK(shrink(pair, 1, 1).at(0, 0) == pair.at(0, 0));
  }
}

TEST_CASE("a shader's error cites the line in the user's file") {
  const std::string error =
      errorOf("\xEF\xBB\xBF// é\r\nvoid mainImage(out vec4 c, vec2 p) {\r\n  c = missing;\r\n}");
  CHECK(error.starts_with("my.glsl:3: error"));
  CHECK(error.find("3 |   c = missing;") != std::string::npos);
  CHECK(errorOf("float f() { return 1.0; }").find("defines `void mainImage") != std::string::npos);
  CHECK(errorOf("void mainImage(out vec4 c, vec2 p) { float x = 1; }").starts_with("my.glsl:1:"));
}

TEST_CASE("pictures are compared by their worst channel") {
  Image a(2, 2), b(2, 2);
  b.at(0, 0) = {8, 8, 8};
  b.at(1, 1) = {0, 0, 9};
  CHECK(differingShare(a, b) == 0.25);
  CHECK(differingShare(a, b, 0) == 0.5);
  CHECK(markDifferences(a, b).pixels == std::vector<Rgb>{{}, {}, {}, {255, 0, 0}});
  CHECK_THROWS_WITH(differingShare(a, Image(2, 3)), "the pictures differ in size: 2x2 and 2x3");
}
