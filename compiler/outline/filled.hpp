#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/primitives/primitive.hpp"

namespace sdfc {

/// The 2D shape inside an edge from `Regions`, as the GLSL function `function`. With no edge it is nowhere.
Primitive filled(const std::vector<Curve>& edge, const std::string& name, const std::string& function);

} // namespace sdfc
