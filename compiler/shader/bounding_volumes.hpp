#pragma once

#include "compiler/plan/plan.hpp"
#include "compiler/shader/scope.hpp"

namespace sdfc {

/// The level up to which the present step needs a field.
Term edgeOf(const NarrowBand& band);

/// The least that a field can be at a point outside its box's box. Inside, it is below the box's
/// level.
Term leastWithin(const LevelSetBox& levelSet, const Term& point, int dimensions);

/// What `exact` writes if the step needs it, and else the box's value at `point`.
Term bounded(const BoundingVolume& boundingVolume, const Term& point, int dimensions, const Scope& scope,
             const std::function<Term()>& exact);

} // namespace sdfc
