#pragma once
// What the forms with cells share.

#include "compiler/plan/form.hpp"

namespace sdfc {

struct PruningLevels {
  /// Rows above this do not matter.
  double level;
  /// Nor do rows more than this above another.
  double blendWidth;
  double blendDepth;
};

PruningLevels pruningLevels(const Group& group);

/// Whether the shader could prune these itself. Each row's field must bound those nearby, and need no buffers
/// of its own.
bool canPrune(Planner& planner, const std::vector<ShapeId>& rows, bool forced);
bool anyMoves(const Graph& graph, const std::vector<ShapeId>& rows);

/// Takes out of `rows` the few that stand far from all the others, which would widen every cell.
std::vector<ShapeId> takeOutliers(Bounds& bounds, std::vector<ShapeId>& rows);

} // namespace sdfc
