#pragma once

#include "compiler/primitives/geometry.hpp"

#include <functional>

namespace sdfc {

/// A box around the points of `within` that a shift takes into the finite box `target`. `shiftsOf` bounds the
/// shift over a box. The search ends a million sizes out, where 32-bit floats no longer resolve the target.
Box preimageOf(const Box& target, const Box& within, const std::function<Box(const Box&)>& shiftsOf);

} // namespace sdfc
