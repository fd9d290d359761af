#pragma once
// Fields that are no distance: their safe steps, and what shading takes for the distance.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// For a node with a step bound, whose field `write` gives: lowers the limit on the step, and returns the
/// field for shading.
Term withSafeStep(ShapeWriter& writer, const PlanNode& node, const Scope& scope,
                  const std::function<Term(const Scope&)>& write);

/// Starts a new limit on the step, and keeps the value to it.
Term safely(const Plan& plan, Body& body, const Term& value);

} // namespace sdfc
