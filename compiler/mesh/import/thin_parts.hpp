#pragma once

#include "compiler/mesh/import/enclosure.hpp"
#include "compiler/mesh/volume/volume.hpp"

namespace sdfc {

/// Triangles through the middle of the parts that `baked` has lost or broken, in voxels. `nearest` searches
/// `surface`. A mesh that is nothing but sheets has none.
TriangleMesh coresOfThinParts(const TriangleMesh& surface, const Nearest& nearest, const Enclosure& solid,
                              const Volume& baked);

} // namespace sdfc
