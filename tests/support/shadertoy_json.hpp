#pragma once
// Small multi-pass shaders in Shadertoy's two forms of JSON.

#include <string>
#include <vector>

namespace shadertoy {

struct Input {
  int channel = 0;
  /// "A" to "D" for a buffer, or else the input's type.
  std::string source;
  std::string filter = "nearest", wrap = "clamp";
};

struct Tab {
  /// "A" to "D" for a buffer, or else the pass's type.
  std::string kind;
  std::string code;
  std::vector<Input> inputs;
};

enum class Form { Export, Api };

inline std::string drawing(const std::string& color) {
  return "void mainImage(out vec4 c, vec2 p) { c = " + color + "; }\n";
}

/// The texel of a channel under the pixel that `drawing` draws.
inline std::string texel(int channel) {
  return "texelFetch(iChannel" + std::to_string(channel) + ", ivec2(p), 0)";
}

inline std::string jsonOf(const std::vector<Tab>& tabs, Form form = Form::Export) {
  const bool api = form == Form::Api;
  const auto text = [](const std::string& raw) {
    std::string quoted = "\"";
    for (const char c : raw) quoted += c == '\n' ? "\\n" : c == '\r' ? "\\r" : std::string(1, c);
    return quoted + '"';
  };
  const auto typeOf = [&](const std::string& kind) { return text(kind.size() == 1 ? "buffer" : kind); };
  const auto idOf = [&](const std::string& kind) {
    const char* const ids[]{"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8", "4dfGRr"};
    const int index = kind.size() == 1 ? kind[0] - 'A' : 4;
    return api ? std::to_string(257 + index) : text(ids[index]);
  };
  std::string passes;
  for (const Tab& tab : tabs) {
    std::string inputs;
    for (const Input& input : tab.inputs)
      inputs += (inputs.empty() ? "" : ", ") + (R"({"channel": )" + std::to_string(input.channel)) +
                (api ? R"(, "ctype": )" : R"(, "type": )") + typeOf(input.source) + R"(, "id": )" +
                idOf(input.source) + R"(, "sampler": {"filter": )" + text(input.filter) + R"(, "wrap": )" +
                text(input.wrap) + "}}";
    passes += (passes.empty() ? "" : ",\r\n") + (R"({"type": )" + typeOf(tab.kind)) + R"(, "code": )" +
              text(tab.code) + R"(, "inputs": [)" + inputs + R"(], "outputs": [{"channel": 0, "id": )" +
              idOf(tab.kind) + "}]}";
  }
  const std::string shader = R"({"ver": "0.1", "renderpass": [)" + passes + "]}";
  return api ? R"({"Shader": )" + shader + "}" : shader;
}

/// Buffer A adds `step` to each of its pixels at every frame, and Image shows the sum out of 255.
inline std::vector<Tab> counter(const std::string& step = "vec4(1, 0, 0, 0)") {
  return {{"image", drawing(texel(0) + " / 255.0"), {{0, "A"}}},
          {"common", "#define STEP " + step},
          {"A", drawing(texel(1) + " + STEP"), {{1, "A"}}}};
}

} // namespace shadertoy
