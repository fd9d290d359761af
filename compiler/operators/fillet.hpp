#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// For a blend of the kind `Fillet`, the arc that a ball of radius k leaves. Any other shape is left alone.
ShapeId withRolledFillet(Call& call, ShapeId blend);

} // namespace sdfc
