#pragma once
// `round=` for the solids whose formulas lack it: a smaller solid, grown back to the same faces.

#include "compiler/library/call.hpp"

namespace sdfc {

bool roundsByShrinking(const Primitive& primitive);
ShapeId rounded(Call& call, Shape solid, const Value& radius);

} // namespace sdfc
