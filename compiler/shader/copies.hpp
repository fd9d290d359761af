#pragma once
// The copies of a repeat that its window visits.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, Site site);
Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, Site site);

} // namespace sdfc
