#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// The greatest errors allowed: on tight curves and sharp edges, and on gentle curves.
struct Tolerance {
  double least, most;
};

/// A closed, manifold mesh whose edges are about `cell` long, with fewer triangles. It keeps its topology,
/// sharp edges and colours, gains no crossings, and passes within `tolerance` of every vertex that it had.
TriangleMesh simplified(TriangleMesh mesh, double cell, Tolerance tolerance, const Progress& progress = {});

} // namespace sdfc
