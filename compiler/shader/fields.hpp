#pragma once
// The functions through which the marcher, and users, reach the scene's field: those of hooks/scene.glsl.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Defines `map` and `extra`, and with `forRays` the rest. Nothing that changes from frame to frame may be
/// written after this.
void defineFields(ShapeWriter& writer, bool forRays, bool countsSteps);

} // namespace sdfc
