#include "compiler/targets/page.hpp"

#include "compiler/targets/result_json.hpp"
#include "embedded/pageMarkup.hpp"
#include "embedded/pageScript.hpp"
#include "embedded/pageStyle.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sdfc {

std::string htmlPage(const std::string& title, const std::string& sceneText, const std::string& shadertoy,
                     const Result& drawn) {
  using nlohmann::json;
  std::string scene = json{{"title", title}, {"text", sceneText}, {"shadertoy", shadertoy}}.dump(
      -1, ' ', true, json::error_handler_t::replace);
  scene.insert(1, fmt::format(R"("drawn":{},)", resultJson(drawn)));
  // The user's text enters the page only as JSON strings, and without a `<` none can end the script.
  std::string data;
  for (const char c : scene)
    if (c == '<')
      data += "\\u003c";
    else
      data += c;
  return fmt::format("{}<style>\n{}</style>\n<script type=\"application/json\" id=\"scene\">{}</script>\n"
                     "<script>\n{}</script>\n",
                     embedded::pageMarkup(), embedded::pageStyle(), data, embedded::pageScript());
}

} // namespace sdfc
