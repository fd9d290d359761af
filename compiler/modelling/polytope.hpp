#pragma once

#include "compiler/modelling/convex.hpp"
#include "compiler/primitives/primitive.hpp"

namespace sdfc {

/// The distance to a convex solid, as the GLSL function `function`.
Primitive polytope(ConvexHull solid, const std::string& function);

} // namespace sdfc
