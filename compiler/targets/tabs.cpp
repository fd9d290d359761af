#include "compiler/targets/tabs.hpp"

#include "compiler/glsl/tokens.hpp"
#include "compiler/glsl/validate.hpp"
#include "compiler/glsl/wrap.hpp"
#include "compiler/plan/inputs.hpp"
#include "compiler/shader/inputs/samplers.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sdfc {
namespace {

using Json = nlohmann::ordered_json;

// The site knows each buffer, and the screen, by a fixed id.
constexpr std::array bufferIds{"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"};
constexpr const char* imageId = "4dfGRr";

constexpr const char* copiesOfInputs = R"(
// The site also compiles this tab alone, with no inputs.
// Each pass copies its own here, so that `extra` can read them.
float passTime;
int passFrame;
vec4 passMouse;
vec3 passResolution;
#define iTime passTime
#define iFrame passFrame
#define iMouse passMouse
#define iResolution passResolution
)";
constexpr const char* endOfCopies = "\n#undef iTime\n#undef iFrame\n#undef iMouse\n#undef iResolution\n";
constexpr const char* copyingOfInputs =
    "\n  passTime = iTime;\n  passFrame = iFrame;\n  passMouse = iMouse;\n  passResolution = iResolution;";

// Paths start again whenever the time changes, and a site that is paused draws no frames.
constexpr const char* noteOnHeldTime =
    "// Paths add up only while time stands still: set HELD_TIME in Common.\n";
constexpr const char* heldTime = R"(
const float HELD_TIME = -1.0; // the second to stay at, such as 0.0 or 2.5; below 0, time runs
#define SCENE_TIME (HELD_TIME < 0.0 ? iTime : HELD_TIME)
)";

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

/// The reader chooses a texture, so only sound and keys have one.
Json inputOf(std::size_t channel, bool isKeyboard) {
  return {{"channel", channel},
          {"type", isKeyboard ? "keyboard" : "mic"},
          {"id", isKeyboard ? Json("4dXGRr") : Json(32)},
          {"filepath", isKeyboard ? "/presets/tex00.jpg" : "/presets/mic.png"},
          {"sampler",
           {{"filter", isKeyboard ? "nearest" : "linear"},
            {"wrap", "clamp"},
            {"vflip", "true"},
            {"srgb", "false"},
            {"internal", "byte"}}}};
}

bool mentions(std::string_view code, std::string_view name) {
  return std::ranges::count(identifiersOf(code), name, &Identifier::name) > 0;
}

bool readsChannel(std::string_view code, std::size_t channel) {
  return mentions(code, fmt::format("iChannel{}", channel));
}

Json passOf(const Tab& tab, const ChannelKinds& channels) {
  const bool common = tab.name == "Common", image = tab.name == "Image";
  Json inputs = Json::array(), outputs = Json::array();
  for (std::size_t i = 0; i < tab.reads.size(); ++i)
    if (tab.reads[i])
      inputs.push_back(inputFrom(i));
    else if (channels.at(i) > ChannelInput::Kind::Texture && readsChannel(tab.code, i))
      inputs.push_back(inputOf(i, channels.at(i) == ChannelInput::Kind::Keyboard));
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

Tab tabOf(const std::string& name, const Plan& plan, const std::string& code) {
  const std::string settings = channelSettings(code, plan.channels);
  Tab tab{name, fmt::format("// Made by sdfc. Paste it into Shadertoy's {} tab{}.\n{}{}", name,
                            name != "Image"    ? ", which the + beside the tabs adds"
                            : plan.look.orbits ? ", and drag to orbit"
                                               : "",
                            settings.empty() ? "// It has no channels to set.\n"
                                             : wrapped(fmt::format("// Set {}.\n", settings)),
                            code)};
  for (const int channel : freeChannels(plan.channels)) tab.reads.at(channel) = readsChannel(code, channel);
  return tab;
}

bool readsTime(std::string_view code) { return mentions(code, "iTime"); }

std::string passCode(std::string code, bool holdsTime) {
  const std::string_view head = "\nvoid mainImage(";
  code.insert(code.find('{', code.rfind(head)) + 1, copyingOfInputs);
  return renamed(code, [&](std::string_view name) {
    return std::string(holdsTime && name == "iTime" ? "SCENE_TIME" : name);
  });
}

} // namespace

std::vector<Tab> tabsOf(const ShaderText& shader, const Plan& plan) {
  if (shader.buffers.empty()) return {{"Image", shader.code}};
  const bool holdsTime =
      plan.look.tracesPaths &&
      (readsTime(shader.code) || std::ranges::any_of(shader.buffers, readsTime, &Buffer::code));
  std::string notes = holdsTime ? noteOnHeldTime : "";
  if (shader.leastPixels > 1)
    notes += fmt::format("// Its data needs a canvas of {} pixels in all.\n", withCommas(shader.leastPixels));
  std::vector<Tab> tabs{tabOf(
      "Common", plan, notes + (holdsTime ? heldTime : "") + copiesOfInputs + shader.common + endOfCopies)};
  for (std::size_t i = 0; i < shader.buffers.size(); ++i)
    tabs.push_back(tabOf(bufferName(freeChannels(plan.channels).at(i)), plan,
                         passCode(shader.buffers[i].code, holdsTime)));
  tabs.push_back(tabOf("Image", plan, notes + passCode(shader.code, holdsTime)));
  tabs.back().code.insert(0, shader.heading);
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

std::string tabsJson(std::string_view title, const std::vector<Tab>& tabs, const ChannelKinds& channels) {
  Json passes = Json::array();
  for (const Tab& tab : tabs) passes.push_back(passOf(tab, channels));
  // A shader that has never been saved has the id -1.
  const Json info{
      {"id", "-1"}, {"name", title}, {"description", "Made with sdfc."}, {"tags", {"sdf", "raymarching"}}};
  const Json shader{{"ver", "0.1"}, {"info", info}, {"renderpass", passes}};
  return shader.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace sdfc
