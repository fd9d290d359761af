#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// A closed, manifold mesh whose edges are about `cell` long, with fewer triangles. It keeps its topology,
/// sharp edges and colours, gains no crossings, and passes within `tolerance` of every vertex that it had.
TriangleMesh simplified(TriangleMesh mesh, double cell, double tolerance, const Progress& progress = {});

} // namespace sdfc
