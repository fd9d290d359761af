#pragma once

#include "compiler/outline/dashes.hpp"
#include "compiler/primitives/primitive.hpp"

namespace sdfc {

/// The stroke of some lines, with round joins, as the GLSL function `function`. Its arguments are the width,
/// and the shares of the length between which it is drawn.
Primitive strokedLine(const std::vector<Line>& lines, Cap cap, const std::vector<double>& dashes,
                      const std::string& function, Span request);

} // namespace sdfc
