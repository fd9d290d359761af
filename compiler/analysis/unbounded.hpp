#pragma once

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// The shapes that make `root` endless: those that are, though none of their operands is. Each has the place
/// where it is written, or else that of the nearest shape round it that has one.
struct UnboundedShape {
  ShapeId id;
  Span span;
};
std::vector<UnboundedShape> findUnbounded(Bounds& bounds, ShapeId root);

} // namespace sdfc
