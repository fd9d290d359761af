#include "compiler/targets/raster.hpp"

#include "compiler/glsl/tokens.hpp"
#include "compiler/glsl/validate.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr std::string_view openGlInterface = R"(uniform mat4 iView;           // from the scene to the eye
uniform mat4 iProjection;     // from the eye to clip space
uniform vec3 iResolution;     // the viewport's size
uniform vec2 iViewportOrigin; // its corner
uniform vec4 iMouse;
uniform float iTime;
uniform int iFrame;
layout(location = 0) out vec4 sdfcColor;
)";

constexpr std::string_view vulkanBlock = R"(#version 450
layout(std140, set = 0, binding = 0) uniform SdfcFrame {
  mat4 iView;
  mat4 iProjection;
  vec4 iMouse;
  vec3 iResolution;
  float iTime;
  vec2 iViewportOrigin;
  int iFrame;
)";

/// The body, after the uniforms of the channels that it reads.
std::string withChannels(std::string_view body) {
  const std::vector<Identifier> names = identifiersOf(body);
  const auto reads = [&](std::string_view name) {
    return std::ranges::count(names, name, &Identifier::name) > 0;
  };
  std::string uniforms = reads("iChannelResolution") ? "\nuniform vec3 iChannelResolution[4];" : "";
  for (int i = 0; i < 4; ++i)
    if (const std::string name = fmt::format("iChannel{}", i); reads(name))
      uniforms += fmt::format("\nuniform highp sampler2D {};", name);
  return fmt::format("{}{}{}", uniforms, uniforms.empty() ? "" : "\n\n", body);
}

} // namespace

std::string desktopShader(std::string_view body) {
  return fmt::format("#version 330 core\n#extension GL_ARB_shading_language_packing : enable\n{}\n{}",
                     openGlInterface, withChannels(body));
}

std::string webglShader(std::string_view body) {
  return fmt::format("#version 300 es\nprecision highp float;\nprecision highp int;\n{}\n{}", openGlInterface,
                     withChannels(body));
}

std::string vulkanShader(std::string_view body, const std::vector<ImageTexture>& images) {
  // Vulkan has no loose uniforms, so those of the params join the block.
  constexpr std::string_view loose = "\nuniform ";
  std::string members, rest = withChannels(body);
  const auto bind = [&](const std::string& name, std::size_t binding) {
    if (const std::size_t at = rest.find(fmt::format("\nuniform highp sampler2D {};", name));
        at != std::string::npos)
      rest.insert(at + 1, fmt::format("layout(set = 0, binding = {}) ", binding));
  };
  for (std::size_t i = 0; i < 4; ++i) bind(fmt::format("iChannel{}", i), 1 + i);
  for (std::size_t i = 0; i < images.size(); ++i) bind(images[i].uniform, 5 + i);
  for (std::size_t at = 0; (at = rest.find(loose, at)) != std::string::npos;) {
    const std::size_t length = rest.find('\n', at + 1) - at;
    members.append(rest, at + loose.size(), length - loose.size()).push_back('\n');
    rest.erase(at, length);
  }
  return vulkanSpirv(
      fmt::format("{}{}}};\nlayout(location = 0) out vec4 sdfcColor;\n\n{}", vulkanBlock, members, rest));
}

} // namespace sdfc
