#include "compiler/targets/tabs.hpp"

#include "compiler/glsl/validate.hpp"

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

std::string bufferName(std::size_t buffer) {
  return fmt::format("Buffer {}", static_cast<char>('A' + buffer));
}

Tab tabOf(const std::string& name, const std::array<bool, 4>& reads, const std::string& code) {
  std::vector<std::string> channels;
  for (std::size_t i = 0; i < reads.size(); ++i)
    if (reads.at(i)) channels.push_back(fmt::format("iChannel{} to {}", i, bufferName(i)));
  const std::string heading =
      fmt::format("// Made by sdfc. Paste it into Shadertoy's {} tab, {}.\n", name,
                  name == "Image" ? "and drag to orbit" : "which the + beside the tabs adds");
  const std::string setting = channels.empty() ? "// It has no channels to set.\n"
                                               : fmt::format("// Set {}.\n", fmt::join(channels, ", "));
  return {name, heading + setting + code, reads};
}

} // namespace

std::vector<Tab> tabsOf(const ShaderText& shader) {
  if (shader.buffers.empty()) return {{"Image", shader.code}};
  std::vector<Tab> tabs{tabOf("Common", {}, shader.common)};
  for (std::size_t i = 0; i < shader.buffers.size(); ++i)
    tabs.push_back(tabOf(bufferName(i), shader.reads[i], shader.buffers[i].code));
  tabs.push_back(tabOf("Image", shader.reads.back(), shader.code));
  return tabs;
}

std::string faultsOfTabs(const std::vector<Tab>& tabs) {
  std::string common, faults;
  for (const Tab& tab : tabs) {
    if (tab.name == "Common")
      common = tab.code;
    else
      faults += shadertoyFaults(common + tab.code);
  }
  return faults;
}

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
