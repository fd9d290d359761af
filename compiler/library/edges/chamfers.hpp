#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

bool takesChamfer(const Primitive& primitive);
/// With that much taken off each face along each edge, or as much as fits.
ShapeId chamfered(Call& call, ShapeId sharp, const Value& width);

/// Whether the argument `chamfer` is given, and not zero. Throws if `round` is too.
bool wantsChamfer(const Arg& chamfer, const Arg& round);

} // namespace sdfc
