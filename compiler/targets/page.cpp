#include "compiler/targets/page.hpp"

#include "embedded/pageMarkup.hpp"
#include "embedded/pageScript.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sdfc {

std::string htmlPage(const PageParts& parts) {
  using nlohmann::json;
  json params = json::array();
  for (const Param& param : parts.params) {
    if (!param.live) continue;
    constexpr std::array typeNames{"number", "boolean", "vector", "color"};
    params.push_back({{"name", param.name},
                      {"uniform", param.shaderName},
                      {"type", typeNames[int(param.type)]},
                      {"value", param.value},
                      {"low", param.low},
                      {"high", param.high},
                      {"step", param.step}});
  }
  const json scene{{"title", parts.title},
                   {"text", parts.sceneText},
                   {"shader", parts.shader},
                   {"shadertoy", parts.shadertoy},
                   {"params", params}};

  // The user's text enters the page only as JSON strings, and without a `<` none can end the script.
  std::string data;
  for (const char c : scene.dump(-1, ' ', true, json::error_handler_t::replace))
    if (c == '<')
      data += "\\u003c";
    else
      data += c;
  return fmt::format("{}<script>\n\"use strict\";\nconst scene = {};\n{}</script>\n", embedded::pageMarkup(),
                     data, embedded::pageScript());
}

} // namespace sdfc
