#pragma once
// Which rows of a table buffers could pose and prune.

#include "compiler/plan/accelerator.hpp"

namespace sdfc {

/// Whether the shader could prune these itself. Each row's field must bound those nearby, and need no buffers
/// of its own.
bool canPrune(Planner& planner, const std::vector<ShapeId>& rows, bool forced);
bool anyMoves(const Graph& graph, const std::vector<ShapeId>& rows);

/// Takes out of `rows` the few that stand far from all the others, which would widen every cell.
std::vector<ShapeId> takeOutliers(Bounds& bounds, std::vector<ShapeId>& rows);

} // namespace sdfc
