#pragma once

#include "compiler/mesh/import/nearest.hpp"
#include "compiler/mesh/import/winding.hpp"
#include "compiler/mesh/volume.hpp"

namespace sdfc {

/// Triangles through the middle of the parts that `baked` has lost or broken, in voxels. `nearest` searches
/// `surface`. A mesh that is nothing but sheets has none.
TriangleMesh coresOfThinParts(const TriangleMesh& surface, const Nearest& nearest, const Winding& winding,
                              const Volume& baked);

} // namespace sdfc
