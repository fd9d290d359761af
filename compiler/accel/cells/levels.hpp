#pragma once
// What the forms with cells share.

#include "compiler/plan/planner.hpp"

namespace sdfc {

struct PruningLevels {
  /// Rows above this do not matter.
  double level;
  /// Nor do rows more than this above another.
  double blendWidth;
  double blendDepth;
};

inline PruningLevels pruningLevels(const Group& group) {
  const double level = group.request.level;
  if (!isBlend(group.shape)) return {level, group.shape.is(ops::layers) ? infinity : 0, 0};
  const double width = group.planner.bounds.blendWidth(group.shape),
               depth = group.planner.bounds.blendDepth(group.shape);
  // Where a blend is deepest, the band's outer edge gives up the faint pull of far rows. The surface stays
  // exact.
  const double relief =
      depth > 0 ? std::min({depth, group.planner.plan.look.band, level - depth - width, width}) : 0;
  return {level - relief, width, depth};
}

} // namespace sdfc
