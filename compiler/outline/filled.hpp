#pragma once

#include "compiler/outline/boundary.hpp"
#include "compiler/primitives/primitive.hpp"

namespace sdfc {

/// The 2D shape that closed contours fill, as the GLSL function `function`; nothing if they fill nothing.
std::optional<Primitive> filled(std::vector<Curve> contours, FillRule rule, const std::string& name,
                                const std::string& function, Span request);

} // namespace sdfc
