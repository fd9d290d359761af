#pragma once
// Cameras and lamps that are inside solids.

#include "compiler/look/look.hpp"

namespace sdfc {

struct Burial {
  bool inSolid = false, inGlass = false;
};

/// What the camera is not proved to stay out of. Warns if it stays in an opaque solid.
Burial checkCamera(Scene& scene, const Look& look, std::vector<Problem>& warnings);

void warnOfBuriedLamps(Scene& scene, std::vector<Problem>& warnings);

} // namespace sdfc
