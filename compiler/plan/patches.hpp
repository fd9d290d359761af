#pragma once
// A shape's surface as a few compact patches.

#include "compiler/cpu/field.hpp"

namespace sdfc {

struct Patch {
  Vec3 centre{0}, radiance{0};
  double radius = 0;
  /// The areas that it shows along an axis, and across it.
  Vec3 axis{0};
  double along = 0, across = 0;
};

struct PatchLimits {
  int most = 1;
  /// A patch is left whole if its radius is under this, or if its ball shows at most `slack` times its own
  /// area.
  double leastRadius = 0, slack = 1;
};

/// Of the surface within a finite box. Where the shape is painted, what does not shine is left out.
std::vector<Patch> patchesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, const PatchLimits& limits);

} // namespace sdfc
