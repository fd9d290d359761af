#pragma once
// Finding what to look at, and from where.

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

struct Lens {
  Vec3 target, up;
  double fov;
  bool ortho;
};

struct Framing {
  /// From the target to the camera.
  Vec3 offset;
  /// The narrowest picture that holds the subject from there, for a height of 1.
  double width;
};

/// Shows the whole subject from the front, a little above and to the right.
Framing frame(const Scene& scene, ShapeId shown, const Box& subject, const Lens& lens);

/// The unit vector to the right of a camera at `offset` from its target, also when it looks along `up`.
Vec3 sideOfView(Vec3 offset, Vec3 up);

} // namespace sdfc
