#pragma once
// The shapes that a ray's field holds: GLSL's `Subset`, and the function that narrows it for a ray.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

inline Term subset() { return variable("Subset", "subset"); }

/// Whether a ray asks, and not `map`.
inline Term isForRay() { return infix(subset().member("float", "reach"), "<", nothing()); }

/// Whether `subset` has one of the plan's bits.
Term isBitSet(int bit);

/// Gives a function that no ray calls its own `subset` and `limit`.
void holdWholeScene(Body& body);

/// Defines `Subset`, `allShapes` and, if the plan has tests for rays, `cull`.
void defineSubsets(ShapeWriter& writer);

} // namespace sdfc
