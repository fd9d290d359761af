#pragma once
// Where to look at a scene from.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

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
