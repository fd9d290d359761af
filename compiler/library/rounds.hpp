#pragma once

#include "compiler/scene/graph.hpp"
#include "compiler/source/limits.hpp"

namespace sdfc {

constexpr Limit mostRounds{"round", 10'000, " of a loop", "GPUs end a frame that takes too long"};

/// The rounds of the longest nest of loops in a formula. A loop whose count has no known top counts as
/// `unknown`.
double roundsIn(const Graph& graph, ExprId id, double unknown);

} // namespace sdfc
