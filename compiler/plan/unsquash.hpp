#pragma once

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// An uneven scale makes a field far lower than the distance, which shading takes for something nearby. Where
/// only the solid matters, this moves the scale into the primitives' own sizes, if they all have such sizes.
/// Says whether it changed the scene.
bool unsquash(Scene& scene);

} // namespace sdfc
