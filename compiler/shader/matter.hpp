#pragma once
// Glass, shapes that shine and volumes as GLSL: hooks/matter.glsl.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// The field or the `Surface` of the layers that a ray meets in its medium. Its own is turned inside out.
Term layersAt(ShapeWriter& writer, const Scope& scope);

/// What lighting reads of them apart from the march.
void defineMatter(ShapeWriter& writer);

} // namespace sdfc
