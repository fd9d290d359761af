#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// Triangles joined through edges that have exactly two.
struct SurfacePatch {
  std::vector<std::uint32_t> triangles;
  bool closed = true;
  /// The file has it facing both ways, as a double-sided model has, or two bodies where they touch.
  bool isTwoFaced = false;
  /// Whether it meets others at an edge with three triangles or more.
  bool branches = false;
  /// Its open edges by number, each with 1 or -1 for the way that it runs along them.
  std::vector<std::pair<std::uint32_t, int>> border;
};

/// For each patch: 1 if it bounds the solid as it faces, -1 if it does once it is turned, and 0 if it is only
/// a wall between bodies or a sheet. The mesh is in voxels, and `lengths` are those of the open edges.
std::vector<int> sidesOfPatches(const TriangleMesh& mesh, const std::vector<SurfacePatch>& patches,
                                const std::vector<double>& lengths);

} // namespace sdfc
