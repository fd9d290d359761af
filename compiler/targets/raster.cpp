#include "compiler/targets/raster.hpp"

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

} // namespace

std::string desktopShader(std::string_view body) {
  return fmt::format("#version 330 core\n#extension GL_ARB_shading_language_packing : enable\n{}\n{}",
                     openGlInterface, body);
}

std::string webglShader(std::string_view body) {
  return fmt::format("#version 300 es\nprecision highp float;\nprecision highp int;\n{}\n{}", openGlInterface,
                     body);
}

std::string vulkanShader(std::string_view body) {
  // Vulkan has no loose uniforms, so those of the params join the block.
  constexpr std::string_view loose = "\nuniform ";
  std::string members, rest(body);
  for (std::size_t at = 0; (at = rest.find(loose, at)) != std::string::npos;) {
    const std::size_t length = rest.find('\n', at + 1) - at;
    members.append(rest, at + loose.size(), length - loose.size()).push_back('\n');
    rest.erase(at, length);
  }
  return vulkanSpirv(
      fmt::format("{}{}}};\nlayout(location = 0) out vec4 sdfcColor;\n\n{}", vulkanBlock, members, rest));
}

} // namespace sdfc
