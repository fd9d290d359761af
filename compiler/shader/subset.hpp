#pragma once
// The shapes that a query's field holds: GLSL's `Subset`, and the function that narrows it for a ray.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

inline Term subset() { return variable("Subset", "subset"); }

/// Whether a ray asks, and not `map`.
inline Term isForRay() { return infix(subset().member("float", "reach"), "<", nothing()); }

/// Whether `subset` has one of the plan's bits.
Term isBitSet(int bit);

bool hasSubsets(const Plan& plan);

/// Defines `Subset`, `allShapes` and `cull`, as far as the plan needs them.
void defineSubsets(ShapeWriter& writer);

} // namespace sdfc
