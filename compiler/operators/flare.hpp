#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// Scales and turns each slice across Z, by formulas of the point.
ShapeId flared(Call& call, ShapeId shape, ExprId scale, ExprId angle);

} // namespace sdfc
