#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// A shape as a polygon that has grown by a radius. A ball or a disc has one corner. All of it may be live.
struct Skeleton {
  /// Each has three components.
  std::vector<Value> corners;
  Value radius = 0.0;
  bool isConvex = true;
};

/// For a simple shape under moves, turns, scaling, offsets and paint.
std::optional<Skeleton> skeletonOf(const Maths& maths, ShapeId id);

/// Whether the shape's one operand is only moved, turned, scaled evenly or painted.
bool keepsForm(const Graph& graph, const Shape& shape);

} // namespace sdfc
