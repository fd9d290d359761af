#include "compiler/mesh/import/buried.hpp"
#include "compiler/mesh/import/caps.hpp"
#include "compiler/mesh/import/nearest.hpp"
#include "compiler/mesh/import/pieces.hpp"
#include "compiler/mesh/import/repair.hpp"
#include "compiler/mesh/import/thin_parts.hpp"
#include "compiler/mesh/parallel.hpp"
#include "compiler/mesh/volume/volume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace sdfc {
namespace {

constexpr int side = Volume::brickSide;
/// Samples within this many voxels of the surface are exact. Farther ones may be off by `slackRate` of the
/// rest of their distance, which lets the detail fade to zero without making the field steep.
constexpr float exactBand = 1.25F, slackRate = 0.35F;
/// Corrections below this many voxels are not worth a brick.
constexpr float leastDetail = 1.0F / 128;

float slackAt(float distance) { return slackRate * std::max(std::abs(distance) - exactBand, 0.0F); }

/// What samples nearby say about a point.
struct Estimate {
  /// Limits of its unsigned distance.
  float low = 0, high = std::numeric_limits<float>::infinity();
  /// The distance of the sample whose empty ball comes closest, and how far away that ball is.
  float witness = 0, gap = std::numeric_limits<float>::infinity();

  void add(float distance, float away) {
    high = std::min(high, std::abs(distance) + away);
    if (away - std::abs(distance) >= gap) return;
    gap = away - std::abs(distance);
    low = std::max(-gap, 0.0F);
    witness = distance;
  }
};

/// Everything here is in voxels from the volume's low corner.
struct Baker {
  Volume& volume;
  const Nearest& nearest;
  const Winding& winding;
  /// Two empty balls that overlap by this much are on one side of the surface. A cap is only tight along the
  /// lattice.
  float overlap;
  /// Set if faces were buried, so that a point far from all that are left can still lie in a crack between
  /// two.
  const Enclosure* seams;
  /// For a second bake: the middles of the thin parts, and the first bake.
  const Nearest* cores = nullptr;
  const Volume* plain = nullptr;

  bool isWrapped(glm::vec3 p, float distance) const {
    if (const double known = plain ? plain->inVoxels(p) : 0; std::abs(known) > 0.05) return known < 0;
    if (!seams || distance < 0.1F || !seams->hasFaceWithin(p, 0.03F)) return winding.isInside(p);
    const float step = std::min(distance, 1.0F) / 2;
    return winding.isInside(p + step * glm::vec3(0.48F, 0.6F, 0.64F)) ||
           winding.isInside(p + step * glm::vec3(-0.64F, 0.48F, -0.6F));
  }

  float signedDistance(glm::vec3 p, const Estimate& estimate) const {
    // A sample inside a thickened part tells nothing of the mesh's own sides.
    const float added = cores ? Volume::thinRadius : 0;
    const float distance = nearest.distance(p, estimate.high + 3 * added + 0.01F);
    const bool isWitnessed = distance > estimate.gap + overlap && distance > overlap &&
                             (estimate.witness > overlap || estimate.witness < -overlap - added);
    const float own = (isWitnessed ? estimate.witness < 0 : isWrapped(p, distance)) ? -distance : distance;
    return cores && own > -added ? cores->distance(p, own + added) - added : own;
  }

  void fillRow(int y, int z) const {
    Estimate estimate;
    for (int x = 0; x < volume.nodes.size.x; ++x) {
      const float distance = volume.coarse[volume.nodes.indexOf({x, y, z})] =
          signedDistance(Int3(x, y, z) * side, estimate);
      estimate = {};
      estimate.add(distance, side);
    }
  }

  /// False if the coarse grid is good enough all over the cell.
  bool fillBrick(Int3 cell, Volume::Brick& brick) const {
    std::array<float, 8> corners;
    for (int i = 0; i < 8; ++i) corners[i] = volume.coarse[volume.nodes.indexOf(cell + cornerOffset(i))];
    // No point is farther than this from its nearest corner, so the coarse grid errs by no more.
    const float worstError = side * 0.87F;
    const float closest = std::abs(std::ranges::min(corners, {}, [](float d) { return std::abs(d); }));
    if (slackAt(std::max(closest - worstError, 0.0F)) >= worstError) return false;

    const Lattice samples{Int3(side)};
    std::array<std::optional<float>, Volume::brickSize> exact;
    float largest = brick[0] = 0;
    for (std::size_t i = 1; i < brick.size(); ++i) {
      const Int3 at = samples.pointAt(i);
      Estimate estimate;
      for (int c = 0; c < 8; ++c)
        estimate.add(corners[c], glm::length(glm::vec3(at - cornerOffset(c) * side)));
      const auto coarse = static_cast<float>(volume.coarseAt(cell * side + at));
      const float alongWitness = estimate.witness < 0 ? -coarse : coarse;
      brick[i] = 0;
      if (estimate.low > exactBand &&
          std::max(alongWitness - estimate.low, estimate.high - alongWitness) <= slackAt(estimate.low))
        continue;
      for (int axis = 0; axis < 3; ++axis)
        if (at[axis] > 0)
          if (const auto& before = exact[samples.indexOf(at - stepAlong(axis))]) estimate.add(*before, 1);
      const float distance = exact[i].emplace(signedDistance(cell * side + at, estimate));
      brick[i] = std::clamp(coarse, distance - slackAt(distance), distance + slackAt(distance)) - coarse;
      largest = std::max(largest, std::abs(brick[i]));
    }
    return largest > leastDetail;
  }
};

void fill(const Baker& baker, const Progress& progress) {
  Volume& volume = baker.volume;
  const int resolution = volume.resolution;
  const int rows = volume.nodes.size.y;
  inParallel(
      std::size_t(rows) * volume.nodes.size.z,
      [&](std::size_t row, std::size_t) {
        baker.fillRow(static_cast<int>(row % rows), static_cast<int>(row / rows));
      },
      progress, fmt::format("baking at {}: coarse grid", resolution));

  const Lattice cells{volume.nodes.size - 1};
  std::vector<std::unique_ptr<Volume::Brick>> made(cells.count());
  inParallel(
      cells.count(),
      [&](std::size_t cell, std::size_t) {
        if (Volume::Brick brick; baker.fillBrick(cells.pointAt(cell), brick))
          made[cell] = std::make_unique<Volume::Brick>(brick);
      },
      progress, fmt::format("baking at {}: surface", resolution));
  for (std::size_t cell = 0; cell < made.size(); ++cell) {
    if (!made[cell]) continue;
    volume.brickOf[volume.nodes.indexOf(cells.pointAt(cell))] =
        static_cast<std::int32_t>(volume.bricks.size());
    volume.bricks.push_back(*made[cell]);
  }
  volume.measure();
}

} // namespace

Volume bake(const TriangleMesh& model, int resolution, const Progress& progress) {
  TriangleMesh mesh = model;
  Volume volume = Volume::around(mesh.box().reach(), resolution);
  // Cracks of a thousandth of a voxel close up when the vertices are snapped and joined again.
  for (glm::vec3& vertex : mesh.vertices)
    vertex = glm::round((Vec3(vertex) / volume.voxel() + volume.extent() / 2.0) * 1024.0) / 1024.0;
  if (TriangleMesh joined = welded(mesh); !joined.triangles.empty()) mesh = std::move(joined);
  const OrientedMesh oriented = orient(mesh);
  const bool isClosed = oriented.rims.empty();
  const Winding winding(oriented.solid, isClosed ? Winding::forClosedMesh : Winding::forOpenMesh);
  const Enclosure solid(oriented.solid, isClosed);
  TriangleMesh surface = mesh;
  const bool hasSeams = oriented.isPieced && dropBuriedFaces(surface, solid, resolution > 128 ? 2 : 1);
  TriangleMesh capped = surface;
  if (!isClosed) {
    const std::size_t firstCap = mesh.triangles.size();
    capHoles(mesh, oriented.rims, winding);
    for (const glm::uvec3 cap : std::span(mesh.triangles).subspan(firstCap))
      addLoose(capped, mesh.cornersOf(cap));
  }
  const Nearest nearest(capped);
  Baker baker{volume, nearest, winding, isClosed && !hasSeams ? 0.01F : 0.9F, hasSeams ? &solid : nullptr};
  fill(baker, progress);

  const TriangleMesh cores = coresOfThinParts(surface, nearest, solid, volume);
  if (cores.triangles.empty()) return volume;
  const Nearest nearestCore(cores);
  baker.cores = &nearestCore;
  const Volume plain = std::exchange(volume, Volume::around(volume.half, resolution));
  baker.plain = &plain;
  volume.markThickened();
  fill(baker, progress);
  return volume;
}

} // namespace sdfc
