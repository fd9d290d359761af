#pragma once

#include "compiler/mesh/export/samples.hpp"

namespace sdfc {

/// A place where a wall, a rod, a speck or a gap slips between the points of the lattice.
struct LostPart {
  Vec3 position;
  double thickness;
  bool isGap = false;
  /// Whether no other is near, as with the dust of a fractal.
  bool isSpeck = false;
};

/// From the thinnest up. The tip of a wedge is no such place, since no lattice could hold it.
std::vector<LostPart> lostParts(Samples& samples);

} // namespace sdfc
