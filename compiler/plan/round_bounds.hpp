#pragma once
// Balls and pipes round a shape, where fewer rays cross them than its box.

#include "compiler/plan/planner.hpp"

namespace sdfc {

/// As `Bounds::radius` at `level`. Widened by the difference, it holds up to `fullLevel`.
double radiusWithin(Bounds& bounds, ShapeId id, int axis, double level, double fullLevel);

/// The cheapest to use, if that beats the shape's `box` alone.
std::optional<RoundBound> roundBoundOf(Planner& planner, ShapeId id, double level, double fullLevel,
                                       const Box& box);

} // namespace sdfc
