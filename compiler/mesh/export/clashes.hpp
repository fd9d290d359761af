#pragma once

#include "compiler/mesh/triangles.hpp"

#include <span>

namespace sdfc {

/// The triangles that cross or touch another away from the corners that they share, that fold back onto a
/// neighbour, or that have no area, in order. With `isSuspect`, only pairs that hold a suspect are tried.
std::vector<std::uint32_t> clashingTriangles(std::span<const glm::vec3> vertices,
                                             std::span<const glm::uvec3> triangles,
                                             std::span<const char> isSuspect = {});

} // namespace sdfc
