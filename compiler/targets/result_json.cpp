#include "compiler/targets/result_json.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <zlib.h>

#include <span>

namespace sdfc {
namespace {

using json = nlohmann::ordered_json;

/// Deflated, with zlib's header, in base64.
std::string textOf(const void* bytes, std::size_t count) {
  std::vector<unsigned char> deflated(compressBound(count));
  uLongf size = deflated.size();
  if (compress2(deflated.data(), &size, static_cast<const Bytef*>(bytes), count, Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::uint32_t waiting = 0;
  int waitingBits = 0;
  for (const unsigned char byte : std::span(deflated).first(size)) {
    waiting = waiting << 8 | byte;
    for (waitingBits += 8; waitingBits >= 6; waitingBits -= 6)
      text += digits[waiting >> (waitingBits - 6) & 63];
  }
  if (waitingBits > 0) text += digits[waiting << (6 - waitingBits) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

double pitchOf(const CameraPose& pose) {
  const glm::dvec3 back = glm::make_vec3(pose.position.data()) - glm::make_vec3(pose.target.data()),
                   up = glm::make_vec3(pose.up.data());
  return std::round(1e4 * std::atan2(glm::dot(back, up), glm::length(glm::cross(back, up)))) / 1e4;
}

json jsonOf(const Param& param) {
  constexpr std::array types{"number", "boolean", "vector", "color"};
  return {{"name", param.name},
          {"shaderName", param.shaderName},
          {"type", types.at(static_cast<int>(param.type))},
          {"value", param.value},
          {"low", param.low},
          {"high", param.high},
          {"step", param.step},
          {"live", param.live},
          {"inDegrees", param.inDegrees}};
}

json jsonOf(const Diagnostic& d) {
  constexpr std::array severities{"error", "warning", "note"};
  return {{"severity", severities.at(static_cast<int>(d.severity))},
          {"file", d.file},
          {"line", d.line},
          {"column", d.column},
          {"endLine", d.endLine},
          {"endColumn", d.endColumn},
          {"message", d.message},
          {"help", d.help},
          {"text", d.text}};
}

json jsonOf(const Buffer& buffer) {
  return {{"code", buffer.code}, {"size", buffer.size}, {"tile", buffer.tile}};
}
json jsonOf(const Tab& tab) { return {{"name", tab.name}, {"code", tab.code}, {"reads", tab.reads}}; }

json jsonOf(const Texture& texture) {
  return {{"uniform", texture.uniform},
          {"size", texture.size},
          {"channels", texture.channels},
          {"texels", textOf(texture.texels.data(), sizeof(float) * texture.texels.size())}};
}

json jsonOf(const ImageTexture& image) {
  constexpr std::array formats{"SRGB8_ALPHA8", "RGBA8", "RGB9_E5", "R32F", "RGBA32F"};
  json levels = json::array();
  for (const std::vector<unsigned char>& level : image.levels)
    levels.push_back(textOf(level.data(), level.size()));
  return {{"uniform", image.uniform},
          {"file", image.file},
          {"format", formats.at(static_cast<int>(image.format))},
          {"size", image.size},
          {"levels", std::move(levels)}};
}

json jsonOf(const ChannelInput& channel) {
  constexpr std::array kinds{"none", "texture", "sound", "keyboard"};
  json own{{"kind", kinds.at(static_cast<int>(channel.kind))}};
  if (!channel.preview.levels.empty()) own["preview"] = jsonOf(channel.preview);
  return own;
}

json listOf(const auto& items) {
  json list = json::array();
  for (const auto& item : items) list.push_back(jsonOf(item));
  return list;
}

} // namespace

std::string diagnosticsJson(const std::vector<Diagnostic>& diagnostics) {
  return listOf(diagnostics).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string resultJson(const Result& result) {
  const json all{{"ok", result.ok},
                 {"output", result.output},
                 {"params", listOf(result.params)},
                 {"diagnostics", listOf(result.diagnostics)},
                 {"tabs", listOf(result.tabs)},
                 {"note", result.note},
                 {"buffers", listOf(result.buffers)},
                 {"textures", listOf(result.textures)},
                 {"images", listOf(result.images)},
                 {"channels", listOf(result.channels)},
                 {"keys", result.keys},
                 {"tracesPaths", result.tracesPaths},
                 {"orbits", result.orbits},
                 {"cameraPitch", result.camera ? pitchOf(result.camera({}, {})) : 0},
                 {"lowestPitch", result.camera ? pitchOf(result.camera({}, {.pitch = -4})) : 0}};
  return all.dump(-1, ' ', true, json::error_handler_t::replace);
}

} // namespace sdfc
