#pragma once
// Boxes around boxes that have been moved. All of them take infinite sides.

#include "compiler/analysis/interval.hpp"

#include <glm/mat3x3.hpp>

namespace sdfc {

/// The points `linear * p + q`, for p in `box` and q in `offsets`. Transforms lose nothing of it.
struct OrientedBox {
  Box box;
  glm::dmat3 linear{1};
  Box offsets = Box::around(Vec3(0));

  Box bounds() const;
  /// The points that `outer * p + q` takes into it, for any q in `moves`.
  OrientedBox before(const glm::dmat3& outer, const Box& moves) const;
  OrientedBox after(const glm::dmat3& outer, const Box& moves) const;
  std::array<OrientedBox, 2> halves() const;
};

/// In place of an axis, for a distance from the origin.
constexpr int noAxis = 3;
/// How far a box reaches from a coordinate axis.
double reachFrom(const Box& box, int axis);

/// The values of `dot(direction, p)`.
Interval extentAlong(const Box& box, Vec3 direction);
glm::dmat3 reflectionIn(Vec3 normal);

/// Every sum of a point in one and a point in the other.
Box shiftedBox(const Box& box, const Box& offsets);
Box negatedBox(const Box& box);
Box scaledBox(const Box& box, const Range& factors);
Box turnedBox(const Box& box, const Range& quaternion);
/// Turned by every angle in `angles`.
Box sweptBox(const Box& box, const Range& axis, Interval angles);
Box reflectedBox(const Box& box, const Range& normal);
/// Its slice at z = 0.
Box flatBox(Box box);

/// The area that it shows a ray, on average: a quarter of its surface (Cauchy).
double meanArea(const Box& box);

/// The longest half-extent that is finite, or 0.
double finiteSize(const Box& box);

/// The box, with each endless side brought in to `reach` from its other side or from the origin.
Box finitePart(const Box& box, double reach);

/// How far a box's finite sides move for each unit of level.
double growthBetween(const Box& atZero, const Box& atLevel, double level);

} // namespace sdfc
