#pragma once

#include "compiler/mesh/export/stitching.hpp"

namespace sdfc {

struct ContourOptions {
  bool colors = true;
  /// Vertices otherwise stand a little off a curved surface, which evens out the error of the flat triangles.
  bool onSurface = false;
};

/// The sampled surface: closed, manifold, facing outward and with its sharp edges.
StitchedMesh contour(Samples& samples, ContourOptions options);

} // namespace sdfc
