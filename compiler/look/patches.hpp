#pragma once
// A shape's surface as a few compact patches.

#include "compiler/cpu/field.hpp"

namespace sdfc {

/// Fitted with an ellipsoid.
struct Patch {
  Vec3 centre{0}, radiance{0};
  /// Its half axes, the longest first.
  std::array<Vec3, 3> axes{};
  /// The area that the patch shows, over that of the ellipsoid.
  double fill = 1;
};

struct PatchLimits {
  int most = 1;
  /// A patch that is not round is split while it reaches farther than this from its centre.
  double reach = 0;
  /// Whether each ellipsoid must hold its patch, and closely.
  bool encloses = false;
};

/// Of the surface within a finite box. Where the shape is painted, what does not shine is left out.
std::vector<Patch> patchesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, const PatchLimits& limits);

} // namespace sdfc
