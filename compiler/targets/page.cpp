#include "compiler/targets/page.hpp"

#include "embedded/pageMarkup.hpp"
#include "embedded/pageScript.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>

namespace sdfc {
namespace {

/// Each float as four bytes, the lowest first.
std::string base64Of(const std::vector<float>& numbers) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::uint32_t waiting = 0;
  int waitingBits = 0;
  for (const float number : numbers)
    for (int shift = 0; shift < 32; shift += 8) {
      waiting = waiting << 8 | (std::bit_cast<std::uint32_t>(number) >> shift & 255);
      for (waitingBits += 8; waitingBits >= 6; waitingBits -= 6)
        text += digits[waiting >> (waitingBits - 6) & 63];
    }
  if (waitingBits > 0) text += digits[waiting << (6 - waitingBits) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

} // namespace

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
  json buffers = json::array(), textures = json::array();
  for (const Buffer& buffer : parts.buffers)
    buffers.push_back({{"code", buffer.code}, {"size", buffer.size}, {"tile", buffer.tile}});
  for (const Texture& texture : parts.textures)
    textures.push_back({{"uniform", texture.uniform},
                        {"size", texture.size},
                        {"channels", texture.channels},
                        {"texels", base64Of(texture.texels)}});
  const json scene{{"title", parts.title},   {"text", parts.sceneText},
                   {"shader", parts.shader}, {"shadertoy", parts.shadertoy},
                   {"params", params},       {"buffers", buffers},
                   {"textures", textures},   {"tracesPaths", parts.tracesPaths}};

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
