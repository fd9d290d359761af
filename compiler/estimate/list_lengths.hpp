#pragma once

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// As `cost::listLengths`.
std::vector<double> sampledListLengths(const Scene& scene, const std::vector<ShapeId>& rows, double radius,
                                       double level, double blendWidth);

} // namespace sdfc
