#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// With equal vertices joined, and without unused vertices or triangles that have collapsed.
TriangleMesh welded(const TriangleMesh& mesh);

struct OrientedMesh {
  /// The triangles that part the inside from the outside, facing out.
  TriangleMesh solid;
  /// The edges of its holes.
  std::vector<glm::uvec2> rims;
  /// Whether it has several bodies or patches, which may bury parts of each other.
  bool isPieced = false;
};

/// Keeps one of each set of triangles on the same vertices, turns neighbours to agree, and turns solids
/// outward. The mesh, which is in voxels, keeps its inner walls and its sheets.
OrientedMesh orient(TriangleMesh& mesh);

} // namespace sdfc
