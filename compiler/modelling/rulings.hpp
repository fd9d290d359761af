#pragma once
// Which points of two sections a loft joins with straight lines.

#include "compiler/modelling/skeleton.hpp"

namespace sdfc {

/// The edges of the polygon between the two, in no order, as two ends each. An end is a vector of four: its
/// place in the first section, and in the second.
std::vector<ExprId> ruledEdges(const Maths& maths, const Skeleton& a, const Skeleton& b);

} // namespace sdfc
