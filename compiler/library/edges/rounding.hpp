#pragma once
// `round=` for the solids whose formulas lack it: a smaller solid, grown back to the same faces.

#include "compiler/library/call.hpp"

namespace sdfc {

bool roundsByShrinking(const Primitive& primitive);
ShapeId rounded(Call& call, Shape solid, const Value& radius);

/// The primitive with its faces moved in, and its edges sharp. It is empty once nothing is left. Nothing if
/// there is no formula for that.
std::optional<ShapeId> shrunk(Call& call, Shape solid, const Value& by);
/// The shape while that holds, and else nothing.
ShapeId shapeIf(Call& call, const Value& holds, ShapeId shape);

} // namespace sdfc
