#pragma once
// Coarse before fine: far from the surface, a displacement's costly terms give way to their amplitude.

#include "compiler/plan/planner.hpp"

namespace sdfc {

/// The plane's normal, if the shape is a displaced plane whose slope is left to the compiler.
std::optional<Vec3> reliefNormal(const Graph& graph, const Shape& shape);

/// Gives a displacement its stages, if it has costly terms or an `up`, and lowers its cost to match.
void planStages(Planner& planner, UsualSlopes& usualSlopes, PlanNode& node, const NarrowBand& band);

} // namespace sdfc
