#pragma once
// Boxes of whole-numbered points, stored with x fastest.

#include "compiler/primitives/geometry.hpp"

#include <glm/vector_relational.hpp>

#include <cstddef>

namespace sdfc {

using Int3 = glm::ivec3;

struct Lattice {
  Int3 size{0};

  std::size_t count() const { return std::size_t(size.x) * size.y * size.z; }
  std::size_t indexOf(Int3 at) const { return (std::size_t(at.z) * size.y + at.y) * size.x + at.x; }
  Int3 pointAt(std::size_t index) const {
    return {index % size.x, index / size.x % size.y, index / size.x / size.y};
  }
  bool holds(Int3 at) const {
    return glm::all(glm::greaterThanEqual(at, Int3(0))) && glm::all(glm::lessThan(at, size));
  }
};

/// A cube's corner has one bit for each axis.
inline Int3 cornerOffset(int corner) { return {corner & 1, (corner >> 1) & 1, corner >> 2}; }

inline Int3 stepAlong(int axis) { return cornerOffset(1 << axis); }

/// A cube's edge: its axis, and the corner that it starts from.
struct CubeEdge {
  int axis, start;
  int end() const { return start | 1 << axis; }
};

/// Edge `4 * axis + i` has the bits of `i` on the next two axes.
inline CubeEdge cubeEdge(int edge) {
  const int axis = edge / 4;
  return {axis, (edge & 1) << (axis + 1) % 3 | ((edge >> 1) & 1) << (axis + 2) % 3};
}

/// Face `2 * axis + side`.
inline bool isOnFace(CubeEdge edge, int face) {
  return edge.axis != face / 2 && ((edge.start >> face / 2) & 1) == face % 2;
}

} // namespace sdfc
