#pragma once
// Proofs about a field and its mirror image.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// The points with `dot(normal, p) <= offset`. The normal is a unit vector.
struct HalfSpace {
  Vec3 normal;
  double offset;
};

/// Whether the field is its own mirror image in the plane, at every moment.
bool isSymmetric(Bounds& bounds, ShapeId id, const HalfSpace& plane);

/// Whether the field, anywhere in the half space, is at most what it is at the mirror image of that point.
bool leansInto(Bounds& bounds, ShapeId id, const HalfSpace& side);

/// Whether the corners of a polygon are their own mirror image along an axis.
bool areMirrored(std::span<const Vec2> corners, int axis);

} // namespace sdfc
