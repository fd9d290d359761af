#pragma once

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Defines the hooks of glsl/cells.glsl, and returns the field of one copy as a function of the point and the
/// cell.
Callable defineCellWalk(ShapeWriter& writer, const CellWalk& walk);

} // namespace sdfc
