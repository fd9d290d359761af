#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// For a blend of the kind `Fillet`, an arc of radius k at any angle. Any other shape is left alone.
ShapeId withRolledFillet(Call& call, ShapeId blend);

} // namespace sdfc
