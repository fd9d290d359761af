#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

#include <string_view>

namespace sdfc {

/// The `d` of an SVG path, in its own coordinates.
std::vector<Line> readPathData(std::string_view data, Span request);

} // namespace sdfc
