#pragma once

#include "compiler/mesh/volume/volume.hpp"

namespace sdfc {

/// `bake`, through a cache of files that are named by the mesh's content. The cache is in $SDFC_CACHE, or
/// else in the user's cache folder. A cache that is damaged or cannot be written only costs time.
Volume cachedBake(const TriangleMesh& mesh, int resolution, const Progress& progress);

} // namespace sdfc
