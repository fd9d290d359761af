#pragma once
// The copies of a repeat that its window visits.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, Site site);
Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, Site site);

// What both kinds share.

/// A count is floored, and at least 1.
Term wholeCount(const Term& given);
/// Lowers `total` by the copy at the site.
void addCopy(ShapeWriter& writer, const PlanNode& node, const Site& site, const Term& total);

} // namespace sdfc
