#include "compiler/targets/raster.hpp"

#include "compiler/glsl/validate.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr std::string_view desktopInterface = R"(#version 330 core
#extension GL_ARB_shading_language_packing : enable
uniform mat4 iView;           // from the scene to the eye
uniform mat4 iProjection;     // from the eye to clip space
uniform vec3 iResolution;     // the viewport's size
uniform vec2 iViewportOrigin; // its corner
uniform vec4 iMouse;
uniform float iTime;
uniform int iFrame;
layout(location = 0) out vec4 sdfcColor;
)";

constexpr std::string_view vulkanInterface = R"(#version 450
layout(std140, set = 0, binding = 0) uniform SdfcFrame {
  mat4 iView;
  mat4 iProjection;
  vec4 iMouse;
  vec3 iResolution;
  float iTime;
  vec2 iViewportOrigin;
  int iFrame;
};
layout(location = 0) out vec4 sdfcColor;
)";

std::string wrap(std::string_view interface, std::string_view body) {
  return fmt::format("{}\n{}", interface, body);
}

} // namespace

std::string desktopShader(std::string_view body) { return wrap(desktopInterface, body); }

std::string vulkanShader(std::string_view body) { return vulkanSpirv(wrap(vulkanInterface, body)); }

} // namespace sdfc
