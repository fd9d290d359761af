#pragma once
// Small programs of the kind that use the `glsl` and `spirv` targets: each draws the scene and a green
// triangle with depth testing.

#include "runtime/host/image.hpp"

#include <glm/mat4x4.hpp>

#include <string>

struct HostFrame {
  static constexpr int size = 96;
  /// The viewport is the rest of the picture beyond this margin.
  static constexpr int margin = 16;

  std::string fragmentShader;
  glm::mat4 view, projection;
  float time = 0;
  /// In clip space.
  std::array<glm::vec4, 3> triangle;
};

/// The rows are in the order of `gl_FragCoord.y`.
sdfview::Image drawWithOpenGl(const HostFrame& frame);
sdfview::Image drawWithVulkan(const HostFrame& frame);
/// Throws the driver's complaint, if it has one.
void linkWithOpenGl(const std::string& fragmentShader);

inline const std::array<glm::vec4, 3> coveringTriangle{{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}}};

/// After the version line. `index` is the name of the vertex's number.
std::string vertexShaderFor(const std::array<glm::vec4, 3>& corners, const std::string& index);
inline const std::string greenShader =
    "layout(location = 0) out vec4 c; void main() { c = vec4(0, 1, 0, 1); }";
