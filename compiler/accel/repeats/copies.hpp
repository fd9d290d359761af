#pragma once
// The copies of a repeat that its neighbourhood visits.

#include "compiler/accel/repeats/neighbourhood.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                     Scope scope);
Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                     Scope scope);

// What both kinds share.

/// A count is floored, and at least 1.
Term wholeCount(const Term& given);
/// Lowers `total` by the copy at the scope.
void addCopy(ShapeWriter& writer, const PlanNode& node, const Scope& scope, const Term& total);

} // namespace sdfc
