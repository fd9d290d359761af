#include "runtime/host/shadertoy_json.hpp"
#include "runtime/host/shader_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shadertoy_json.hpp"

using namespace sdfview;
using namespace shadertoy;

namespace {

std::string errorOf(const std::string& text) {
  try {
    parseShadertoyJson(text, "my.json");
  } catch (const ShaderError& error) {
    return error.what();
  }
  return "";
}

std::string withInput(const std::string& input) {
  return R"({"renderpass": [{"type": "image", "code": "", "inputs": [)" + input + "]}]}";
}

} // namespace

TEST_CASE("a shader's JSON may have a byte order mark, or be a list of one") {
  const std::string plain = jsonOf(counter());
  for (const std::string& text :
       {"\xEF\xBB\xBF" + plain, "[" + plain + "]\r\n", R"({"shaders": [)" + plain + "]}",
        "[" + jsonOf(counter(), Form::Api) + "]"}) {
    const ShadertoyFile file = parseShadertoyJson(text);
    CHECK(file.passes.buffers[0].has_value());
    CHECK(file.passes.image.channels[0].source == Channel::Source::Buffer);
    CHECK(file.warnings.empty());
  }
}

TEST_CASE("a buffer without the site's id is known by its name, its own id or its path") {
  const Passes passes = parseShadertoyJson(R"({"renderpass": [
      {"type": "buffer", "name": "Buf C", "code": "c"},
      {"type": "buffer", "code": "a", "outputs": [{"id": "mine"}]},
      {"type": "image", "code": "", "inputs": [{"channel": 0, "type": "buffer", "id": "mine"},
          {"channel": 1, "ctype": "buffer", "src": "/media/previz/buffer02.png"}]}]})")
                            .passes;
  CHECK(passes.buffers[0].value_or(Pass{}).code == "a");
  CHECK(passes.buffers[2].value_or(Pass{}).code == "c");
  CHECK(passes.image.channels[0].source == Channel::Source::Buffer);
  CHECK(passes.image.channels[1].buffer == 2);
}

TEST_CASE("what cannot be supplied is named by tab, channel and kind") {
  const std::string error = errorOf(jsonOf(
      {{"image", "", {{1, "mic"}, {2, "cubemap"}}}, {"B", "", {{3, "texture"}}}, {"cubemap"}}, Form::Api));
  for (const char* part : {"iChannel1 of Image is the microphone", "iChannel2 of Image is a cubemap",
                           "my.json: error: iChannel3 of Buffer B is a texture", "Cube A draws a cubemap"})
    CHECK(error.find(part) != std::string::npos);
  CHECK(parseShadertoyJson(jsonOf({{"sound"}, {"image", "", {{2, "D"}}}}), "my.json").warnings ==
        "my.json: warning: the Sound tab is left out, because sdfview plays no sound\n"
        "my.json: warning: iChannel2 of Image is black, because the shader has no Buffer D\n");
}

TEST_CASE("malformed JSON gets a short error that says what is wrong") {
  const std::string good = jsonOf(counter());
  const std::pair<std::string, std::string> cases[]{
      {"", "not valid JSON"},
      {"{\n\"code\": \"" + std::string(5000, 'x'), "line 2"},
      {"[1e999]", "not valid JSON"},
      {std::string(100000, '[') + std::string(100000, ']'), "`renderpass`"},
      {"null", "`renderpass`"},
      {R"({"Shader": {"renderpass": 3}})", "`renderpass`"},
      {R"({"Error": "Shader not found"})", "Shader not found"},
      {"[]", "a list of 0 shaders"},
      {"[" + good + "," + good + "]", "a list of 2 shaders"},
      {R"({"renderpass": []})", "no Image tab"},
      {R"({"renderpass": [7]})", "no `type`"},
      {jsonOf({{"compute"}}), "unknown type `compute`"},
      {jsonOf({{"image"}, {"B"}, {"B"}}), "two Buffer B tabs"},
      {R"({"renderpass": [{"type": "image", "code": 1}]})", "Image has no `code`"},
      {R"({"renderpass": [{"type": "image", "code": "\u0000"}]})", "zero byte"},
      {R"({"renderpass": [{"type": "image", "code": "", "inputs": "x"}]})", "not a list"},
      {withInput("null"), "`channel` from 0 to 3"},
      {withInput(R"({"channel": 4294967296, "type": "keyboard"})"), "`channel` from 0 to 3"},
      {withInput(R"({"channel": 0})"), "iChannel0 of Image has no `type`"},
      {withInput(R"({"channel": 0, "type": "buffer", "id": [], "sampler": 1})"), "its `id`"},
      {jsonOf({{"image", "", {{0, "A", "cubic"}}}}), "unknown filter `cubic`"},
      {jsonOf({{"image", "", {{0, "A", "linear", "mirror"}}}}), "unknown wrap `mirror`"}};
  for (const auto& [text, says] : cases) {
    const std::string error = errorOf(text);
    CAPTURE(says, error);
    CHECK(error.starts_with("my.json: error: "));
    CHECK(error.find(says) != std::string::npos);
    CHECK(error.size() < 400);
  }
}
