#pragma once
// The calls that move a shape, or a point as they would move a shape there.

#include "compiler/library/call.hpp"

namespace sdfc::moving {

Value translate(Call& call);
Value rotate(Call& call);
/// About a coordinate axis, or else about the second argument.
Value rotateAbout(Call& call, std::optional<int> axis);
Value scale(Call& call);
Value flip(Call& call);
Value mirror(Call& call);
Value symmetry(Call& call);
Value twist(Call& call, const Operator& op);

} // namespace sdfc::moving
