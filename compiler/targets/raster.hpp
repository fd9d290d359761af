#pragma once
// Fragment shaders for hosts that also draw triangles. `body` defines `main`, from raster.glsl.

#include "compiler/sdfc.hpp"

#include <string>
#include <string_view>

namespace sdfc {

/// GLSL 3.30 for desktop OpenGL.
std::string desktopShader(std::string_view body);

/// GLSL ES 3.00 for WebGL 2.
std::string webglShader(std::string_view body);

/// The bytes of a SPIR-V module for Vulkan 1.0.
std::string vulkanShader(std::string_view body, const std::vector<ImageTexture>& images);

} // namespace sdfc
