#pragma once

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// A displacement that has stages.
Term writeStages(ShapeWriter& writer, const PlanNode& node, Scope scope);

} // namespace sdfc
