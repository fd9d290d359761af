#pragma once

#include "compiler/primitives/geometry.hpp"

#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace sdfc {

/// Triangles run counter-clockwise, seen from outside. Y is up.
struct TriangleMesh {
  std::vector<glm::vec3> vertices;
  std::vector<glm::uvec3> triangles;
  /// Linear, one for each vertex, or none.
  std::vector<glm::vec3> colors;

  std::array<glm::vec3, 3> cornersOf(glm::uvec3 triangle) const {
    return {vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
  }
  Box box() const {
    Box all;
    for (const glm::vec3 vertex : vertices) all = hull(all, {vertex, vertex});
    return all;
  }
};

/// Told of long work, from the calling thread, with the share that is done. It may be empty.
using Progress = std::function<void(std::string_view task, double share)>;

} // namespace sdfc
