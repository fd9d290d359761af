#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// The same solid, ready for an offset by `amount`. Where it was offset the other way, its field becomes the
/// distance to its new surface, or a warning says that the two will cancel.
ShapeId readyForOffset(Call& call, ShapeId id, ExprId amount);

} // namespace sdfc
