#pragma once
// Finding what to look at, and from where.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

struct Subject {
  /// Around the finite parts, and a few cells of each endless repeat. Finite, and never a point.
  Box box;
  /// How many primitives are in it, copies included.
  double parts = 1;
};

Subject findSubject(const Scene& scene);

/// From the target to a camera that shows the whole subject from the front, a little above and to the right.
Vec3 framingOffset(const Box& subject, Vec3 target, Vec3 up, double fov, bool ortho);

/// The unit vector to the right of a camera at `offset` from its target, also when it looks along `up`.
Vec3 sideOfView(Vec3 offset, Vec3 up);

} // namespace sdfc
