#pragma once

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// For a node with a step bound: lowers the limit on the step, and returns the field for shading.
Term limitStep(const PlanNode& node, const Term& field, const Scope& scope);

} // namespace sdfc
