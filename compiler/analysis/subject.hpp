#pragma once
// What there is to look at.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// Along each axis of an endless repeat.
constexpr double cellsInView = 5;

struct Subject {
  /// Around the finite parts, and a few cells of each endless repeat. Finite, and never a point.
  Box box;
  /// The members of the top union that are finite at the start, and what the box has of the others.
  std::vector<ShapeId> finiteShapes;
  Box ofEndless;
  /// Whether the box holds all but planes and the like, for all time.
  bool isWhole = true;
};

Subject findSubject(const Scene& scene, ShapeId shown);

} // namespace sdfc
