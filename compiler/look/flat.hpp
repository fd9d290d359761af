#pragma once
// The view of a 2D scene.

#include "compiler/look/look.hpp"

namespace sdfc {

/// It also paints a scene that has no paint, and warns of settings that do nothing here.
Look chooseFlatLook(Scene& scene, std::vector<Problem>& warnings);

/// Makes the scene a slab under a camera with the same view, for the views that need rays.
void raiseToSlab(Scene& scene);

} // namespace sdfc
