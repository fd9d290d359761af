#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

#include <string_view>

namespace sdfc {

/// The contours of SVG path data, each closed, with Y turned to point up.
std::vector<Curve> readSvgPath(std::string_view data, Span request);

} // namespace sdfc
