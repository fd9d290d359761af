#pragma once
// Cameras and lamps that are inside solids.

#include "compiler/look/look.hpp"

namespace sdfc {

struct Burial {
  bool inSolid = false, inGlass = false;
};

/// Where the camera is at any of a few instants. Warns if it stays in an opaque solid.
Burial checkCamera(Scene& scene, const Look& look, std::vector<Problem>& warnings);

void warnOfBuriedLamps(Scene& scene, std::vector<Problem>& warnings);

} // namespace sdfc
