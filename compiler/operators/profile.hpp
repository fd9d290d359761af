#pragma once

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// The same 2D shape right of the axis at `x = -offset`, with the straight edges that lie on or behind the
/// axis moved far to the left. Revolved, those edges are inside the solid, and must not draw the field to
/// zero.
ShapeId openedAtAxis(Scene& scene, ShapeId profile, ExprId offset);

struct Arg;
/// The argument, which must be a 2D shape.
ShapeId flatShape(const Arg& given);

} // namespace sdfc
