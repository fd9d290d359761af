#include "compiler/targets/tabs.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sdfc {
namespace {

using Json = nlohmann::ordered_json;

// The site knows each buffer, and the screen, by a fixed id.
constexpr std::array bufferIds{"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"};
constexpr const char* imageId = "4dfGRr";

Json inputFrom(std::size_t buffer) {
  return {{"channel", buffer},
          {"type", "buffer"},
          {"id", bufferIds[buffer]},
          {"filepath", fmt::format("/media/previz/buffer{:02}.png", buffer)},
          {"sampler",
           {{"filter", "nearest"},
            {"wrap", "clamp"},
            {"vflip", "true"},
            {"srgb", "false"},
            {"internal", "float"}}}};
}

Json passOf(const Tab& tab) {
  const bool common = tab.name == "Common", image = tab.name == "Image";
  Json inputs = Json::array(), outputs = Json::array();
  for (std::size_t i = 0; i < tab.reads.size(); ++i)
    if (tab.reads[i]) inputs.push_back(inputFrom(i));
  if (!common)
    outputs.push_back({{"channel", 0}, {"id", image ? imageId : bufferIds.at(tab.name.back() - 'A')}});
  const char* drawn = image ? "image" : "buffer";
  return {{"type", common ? "common" : drawn},
          {"name", tab.name},
          {"description", ""},
          {"inputs", inputs},
          {"outputs", outputs},
          {"code", tab.code}};
}

} // namespace

std::string tabsJson(std::string_view title, const std::vector<Tab>& tabs) {
  Json passes = Json::array();
  for (const Tab& tab : tabs) passes.push_back(passOf(tab));
  // A shader that has never been saved has the id -1.
  const Json info{
      {"id", "-1"}, {"name", title}, {"description", "Made with sdfc."}, {"tags", {"sdf", "raymarching"}}};
  const Json shader{{"ver", "0.1"}, {"info", info}, {"renderpass", passes}};
  return shader.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace sdfc
