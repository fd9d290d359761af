#pragma once

#include "compiler/mesh/stitching.hpp"

namespace sdfc {

/// The sampled surface: closed, manifold, facing outward and with its sharp edges.
StitchedMesh contour(Samples& samples, bool withColors);

} // namespace sdfc
