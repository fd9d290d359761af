#pragma once

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Defines the hooks of picture/flat.glsl, for a 2D scene.
void defineFlatScene(ShapeWriter& writer);

} // namespace sdfc
