#pragma once
// Cameras and lamps that are shut inside a shape.

#include "compiler/plan/look.hpp"

namespace sdfc {

/// Whether the camera is ever found inside a solid. Warns if it stays there.
bool checkCamera(const Scene& scene, const Look& look, std::vector<Problem>& warnings);

/// Warns of each still lamp that stays inside a solid.
void warnOfBuriedLamps(const Scene& scene, std::vector<Problem>& warnings);

} // namespace sdfc
