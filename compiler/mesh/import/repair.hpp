#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// With equal vertices joined, and without unused vertices or triangles that have collapsed.
TriangleMesh welded(const TriangleMesh& mesh);

/// Keeps one of each set of triangles on the same vertices, turns neighbours to agree, and turns solids
/// outward. Returns the edges of the holes.
std::vector<glm::uvec2> orient(TriangleMesh& mesh);

} // namespace sdfc
