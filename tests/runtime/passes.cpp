#include "compiler/sdfc.hpp"
#include "runtime/host/canvas.hpp"
#include "runtime/host/render.hpp"
#include "runtime/host/shadertoy_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shadertoy_json.hpp"

#include <epoxy/gl.h>

using namespace sdfview;
using namespace shadertoy;

namespace {

using Texel = std::array<float, 4>;

Shader shaderOf(const std::vector<Tab>& tabs, Form form = Form::Export) {
  useHeadlessContext();
  return Shader(parseShadertoyJson(jsonOf(tabs, form)).passes, "my.json");
}

Texel cornerOf(const Shader& shader, const Inputs& inputs = {4, 4}) {
  return renderFloats(shader, inputs).at(0, 0);
}

} // namespace

TEST_CASE("a pass reads this frame of an earlier buffer, and the last frame of itself or a later one") {
  for (const Form form : {Form::Export, Form::Api}) {
    const Shader shader = shaderOf(
        {{"image", drawing("exactly(iChannel3, p)"), {{3, "B"}}},
         {"D", drawing("vec4(10 * (iFrame + 1))")},
         {"B",
          drawing(
              "vec4(exactly(iChannel0, p).x, exactly(iChannel1, p).y + 1.0, exactly(iChannel2, p).x, big)"),
          {{0, "A"}, {1, "B"}, {2, "D"}}},
         {"common", "const float big = -16777215.0;\n"
                    "vec4 exactly(highp sampler2D from, vec2 p) { return texelFetch(from, ivec2(p), 0); }"},
         {"A", drawing("vec4(iFrame + 5)")}},
        form);
    CHECK(shader.hasFeedback());
    CHECK(cornerOf(shader, {.width = 4, .height = 4, .frame = 0}) == Texel{5, 1, 0, -16777215});
    CHECK(cornerOf(shader, {.width = 4, .height = 4, .frame = 1}) == Texel{6, 2, 10, -16777215});
  }
  CHECK_FALSE(shaderOf({{"image", drawing(texel(0)), {{0, "A"}}}, {"A", drawing("vec4(1)")}}).hasFeedback());
}

TEST_CASE("buffers outlast a resize and a recompile, but not a rewind") {
  Shader first = shaderOf(counter());
  render(first, {4, 2});
  const Image grown = render(first, {6, 3});
  CHECK(grown.at(3, 1) == Rgb{2, 0, 0});
  CHECK(grown.at(4, 1) == Rgb{1, 0, 0});
  CHECK(grown.at(3, 0) == Rgb{1, 0, 0});

  Shader second = shaderOf(counter("vec4(0, 7, 0, 0)"));
  second.takeBuffersFrom(first);
  second.resize(1, 1);
  const Image recompiled = render(second, {2, 1});
  CHECK(recompiled.pixels == std::vector<Rgb>{{2, 7, 0}, {0, 7, 0}});
  second.rewind();
  CHECK(render(second, {2, 1}).at(0, 0) == Rgb{0, 7, 0});
  CHECK_THROWS_AS(second.resize(1000000, 1), ShaderError);
}

TEST_CASE("buffers are drawn once a frame, however many tiles and samples there are") {
  const Shader shader = shaderOf(counter("vec4(50, 0, 0, 0)"));
  CHECK(render(shader, {9, 5}, {.samples = 2, .tile = 4}).pixels == std::vector<Rgb>(45, {50, 0, 0}));
  CHECK(renderImagePass(shader, {18, 10}).at(17, 0) == Rgb{50, 0, 0});
}

TEST_CASE("a frame leaves the caller's framebuffer and viewport") {
  const Shader shader = shaderOf(counter());
  const Canvas canvas(2, 3);
  canvas.bind(1, 1);
  shader.draw({2, 3});
  shader.rewind();
  std::array<std::uint8_t, 24> bytes{};
  glReadPixels(0, 0, 2, 3, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  CHECK(std::array<int, 3>{bytes[0], bytes[8], bytes[16]} == std::array{0, 1, 0});
}

TEST_CASE("each channel has its own filter, wrap and resolution") {
  const Shader shader = shaderOf(
      {{"A", drawing("vec4(floor(p.x))")},
       {"image",
        drawing("vec4(texture(iChannel0, vec2(1.3, 0)).x, texture(iChannel1, vec2(0.5, 2)).x, "
                "textureLod(iChannel2, vec2(0), 2.0).x, iChannelResolution[1].y + iChannelResolution[3].x)"),
        {{0, "A", "nearest", "repeat"}, {1, "A", "linear"}, {2, "A", "mipmap"}}}});
  CHECK(cornerOf(shader) == Texel{1, 1.5, 1.5, 4});
}

TEST_CASE("the keyboard's rows tell what is down, just pressed and toggled") {
  const auto row = [](int y) { return "texelFetch(iChannel2, ivec2(65, " + std::to_string(y) + "), 0).x, "; };
  const Shader shader =
      shaderOf({{"image", drawing("vec4(" + row(0) + row(1) + row(2) + "0)"), {{2, "keyboard"}}}});
  CHECK(shader.readsKeyboard());
  Inputs inputs{1, 1};
  inputs.keyboard.press(65);
  CHECK(cornerOf(shader, inputs) == Texel{1, 1, 1, 0});
  inputs.keyboard.endFrame();
  inputs.keyboard.press(65);
  CHECK(cornerOf(shader, inputs) == Texel{1, 0, 1, 0});
  inputs.keyboard.release(65);
  CHECK(cornerOf(shader, inputs) == Texel{0, 0, 1, 0});
  inputs.keyboard.press(65);
  CHECK(cornerOf(shader, inputs) == Texel{1, 1, 0, 0});
}

TEST_CASE("a compiler's result runs with its own sizes, textures and params, or as tabs") {
  useHeadlessContext();
  sdfc::Result result{.output = drawing("texelFetch(iChannel1, ivec2(8, 0), 0)")};
  result.params = {{.shaderName = "gain", .value = {3}, .live = true}};
  result.textures = {{"table", {1, 1, 1}, 4, {1, 2, 3, 4}}};
  result.buffers = {
      {"uniform highp sampler3D table; uniform float gain;\n" +
           drawing("gain * texelFetch(table, ivec3(0), 0)"),
       {1, 1}},
      {drawing("vec4(texelFetch(iChannel0, ivec2(0), 0).w, " + texel(1) + ".y + 1.0, p.x, iResolution.x)"),
       {9, 1}}};
  const Shader hosted(result);
  CHECK_FALSE(hosted.hasCanvasBuffers());
  CHECK(cornerOf(hosted, {4, 4}) == Texel{12, 1, 8.5, 4});
  CHECK(cornerOf(hosted, {2, 2}) == Texel{12, 2, 8.5, 2});

  const Shader tabs(sdfc::Result{.tabs = {{"Common", "const float two = 2.0;"},
                                          {"Buffer B", drawing(texel(1) + " + two"), {false, true}},
                                          {"Image", drawing(texel(1)), {false, true}}}});
  CHECK(tabs.hasCanvasBuffers());
  CHECK(cornerOf(tabs) == Texel{2, 2, 2, 2});
  CHECK(cornerOf(tabs) == Texel{4, 4, 4, 4});
}

TEST_CASE("an error cites the tab and its own line") {
  const auto errorOf = [](const std::string& common, const std::string& buffer) -> std::string {
    try {
      shaderOf({{"common", common}, {"C", buffer}, {"image", drawing("vec4(1)")}});
    } catch (const ShaderError& error) {
      return error.what();
    }
    return "";
  };
  for (const std::string common : {"", "// one", "// one\r\n// two\r\n"}) {
    const std::string error = errorOf(common, "\n" + drawing("missing"));
    CHECK(error.starts_with("my.json (Buffer C):2: error"));
    CHECK(error.find("2 | void mainImage") != std::string::npos);
  }
  CHECK(errorOf("\n\nfloat x = missing;", drawing("vec4(x)")).starts_with("my.json (Common):3: error"));
}
