#pragma once

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Defines `areaLightAt(k, p)`, in which the lights of one luminaire follow each other.
void defineAreaLights(ShapeWriter& writer);

} // namespace sdfc
