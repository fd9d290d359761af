#pragma once

#include "compiler/mesh/lattice.hpp"
#include "compiler/mesh/triangles.hpp"

#include <cstdint>

namespace sdfc {

/// A signed distance field around a mesh that is centred, with a longest half-extent of 1.
///
/// It is the sum of two trilinear grids, so it has no seams: a coarse one everywhere, and a fine one that
/// corrects it near the surface and is zero elsewhere. The fine one is stored only where it is not zero, in
/// bricks. Stored distances are in voxels.
struct Volume {
  static constexpr int brickSide = 4, brickSize = brickSide * brickSide * brickSide;
  static constexpr std::int32_t noBrick = -1;
  /// Half the thickness of a part that was too thin, in voxels. A rod needs 0.71 to hold a sample at any
  /// place.
  static constexpr float thinRadius = 0.8F;
  using Brick = std::array<float, brickSize>;

  /// Voxels along the mesh's longest side.
  int resolution = 0;
  /// The half-extents of the mesh's box.
  Vec3 half{0};
  /// The coarse grid has a node at every `brickSide`th voxel corner. Each may own the brick that starts
  /// there.
  Lattice nodes;
  std::vector<float> coarse;
  std::vector<std::int32_t> brickOf;
  std::vector<Brick> bricks;

  /// These come from `measure`. No brick matters where the coarse distance is beyond `detailReach`.
  double slope = 1, detailReach = 0;
  bool hasInside = false;
  /// Whether parts that were too thin for the voxels have been made thicker.
  bool isThickened = false;

  /// An empty volume with room around a mesh of this size.
  static Volume around(Vec3 half, int resolution);
  static Lattice nodesAround(Vec3 half, int resolution);
  double voxel() const { return 2.0 / resolution; }
  /// This also widens the box, which such parts may stand out of.
  void markThickened();
  /// In voxels.
  Vec3 extent() const { return (nodes.size - 1) * brickSide; }

  /// These take a place in voxels from the low corner.
  double coarseAt(Vec3 place) const;
  float detailAt(Int3 corner) const;
  double inVoxels(Vec3 place) const;

  /// The field, at any point.
  double at(Vec3 p) const;
  void measure();
};

/// The mesh is centred, with a longest half-extent of 1.
Volume bake(const TriangleMesh& mesh, int resolution, const Progress& progress = {});

} // namespace sdfc
