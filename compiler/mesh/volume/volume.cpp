#include "compiler/mesh/volume/volume.hpp"

#include "compiler/mesh/parallel.hpp"

#include <algorithm>

namespace sdfc {
namespace {

constexpr int side = Volume::brickSide;
/// Voxels between the mesh and the volume's faces.
constexpr double leastMargin = 2.25;

double trilinear(Vec3 share, const auto& valueAt) {
  const auto alongX = [&](int y, int z) {
    return glm::mix<double>(valueAt(Int3(0, y, z)), valueAt(Int3(1, y, z)), share.x);
  };
  return glm::mix(glm::mix(alongX(0, 0), alongX(1, 0), share.y),
                  glm::mix(alongX(0, 1), alongX(1, 1), share.y), share.z);
}

struct Extremes {
  double slopeSquared = 1, detailReach = 0, lowest = infinity;
};

/// A trilinear cell is steepest at a corner, where its gradient is the differences along the three edges.
void measureCell(const Volume& volume, Int3 cell, Extremes& extremes) {
  bool isFine = false;
  for (int corner = 0; corner < 8; ++corner)
    isFine |= volume.brickOf[volume.nodes.indexOf(cell + cornerOffset(corner))] != Volume::noBrick;
  const int stride = isFine ? 1 : side;
  const Lattice corners{Int3(side / stride + 1)};
  std::array<double, (side + 1) * (side + 1) * (side + 1)> values;
  for (std::size_t i = 0; i < corners.count(); ++i) {
    const Int3 at = cell * side + corners.pointAt(i) * stride;
    const double coarse = volume.coarseAt(at), detail = volume.detailAt(at);
    values[i] = coarse + detail;
    extremes.lowest = std::min(extremes.lowest, values[i]);
    // The coarse grid changes by less than this on the way to a corner that has detail.
    if (detail != 0) extremes.detailReach = std::max(extremes.detailReach, std::abs(coarse) + 3.1);
  }
  for (std::size_t i = 0; i < corners.count(); ++i) {
    const Int3 at = corners.pointAt(i), inVolume = cell * side + at * stride;
    Vec3 rise(0);
    for (int axis = 0; axis < 3; ++axis) {
      for (const Int3 next : {at - stepAlong(axis), at + stepAlong(axis)})
        if (corners.holds(next))
          rise[axis] = std::max(rise[axis], std::abs(values[corners.indexOf(next)] - values[i]) / stride);
    }
    extremes.slopeSquared = std::max(extremes.slopeSquared, glm::dot(rise, rise));
    // Beyond a face, the field rises by at most 1 away from it.
    for (int axis = 0; axis < 3; ++axis)
      if (inVolume[axis] == 0 || inVolume[axis] == volume.extent()[axis])
        extremes.slopeSquared =
            std::max(extremes.slopeSquared, glm::dot(rise, rise) - rise[axis] * rise[axis] + 1);
  }
}

} // namespace

Lattice Volume::nodesAround(Vec3 half, int resolution) {
  return {Int3(glm::ceil((half * double(resolution) + 2 * leastMargin) / double(side))) + 1};
}

Volume Volume::around(Vec3 half, int resolution) {
  Volume volume{resolution, half, nodesAround(half, resolution)};
  volume.coarse.resize(volume.nodes.count());
  volume.brickOf.resize(volume.nodes.count(), noBrick);
  return volume;
}

double Volume::coarseAt(Vec3 place) const {
  const Int3 cell = glm::min(Int3(place) / side, nodes.size - 2);
  return trilinear(place / double(side) - Vec3(cell),
                   [&](Int3 corner) { return coarse[nodes.indexOf(cell + corner)]; });
}

float Volume::detailAt(Int3 corner) const {
  const std::int32_t brick = brickOf[nodes.indexOf(corner / side)];
  return brick == noBrick ? 0 : bricks[brick][Lattice{Int3(side)}.indexOf(corner % side)];
}

void Volume::markThickened() {
  isThickened = true;
  half += thinRadius * voxel();
}

double Volume::inVoxels(Vec3 place) const {
  const Vec3 within = glm::clamp(place, Vec3(0), extent());
  double d = coarseAt(within);
  if (std::abs(d) < detailReach) {
    const Int3 cell = glm::min(Int3(within), Int3(extent()) - 1);
    d += trilinear(within - Vec3(cell), [&](Int3 corner) { return detailAt(cell + corner); });
  }
  return d;
}

double Volume::at(Vec3 p) const {
  const Vec3 place = p / voxel() + extent() / 2.0, within = glm::clamp(place, Vec3(0), extent());
  double d = inVoxels(within);
  // Outside, the way to the mesh also crosses the margin, and Pythagoras gives a distance that it cannot be
  // below.
  const Vec3 beyond = glm::abs(place - within), margin = extent() / 2.0 - half / voxel();
  if (maxOf(beyond) > 0) d = std::sqrt(d * d + glm::dot(beyond, beyond + 2.0 * margin));
  const Vec3 toBox = glm::abs(p) - half;
  return std::max(d * voxel(), glm::length(glm::max(toBox, 0.0)) + std::min(maxOf(toBox), 0.0));
}

void Volume::measure() {
  const Lattice cells{nodes.size - 1};
  std::vector<Extremes> found(workerCount());
  inParallel(cells.count(), [&](std::size_t cell, std::size_t worker) {
    Extremes own = found[worker];
    measureCell(*this, cells.pointAt(cell), own);
    found[worker] = own;
  });
  slope = 1;
  detailReach = 0;
  hasInside = false;
  for (const Extremes& extremes : found) {
    slope = std::max(slope, std::sqrt(extremes.slopeSquared));
    detailReach = std::max(detailReach, std::ceil(extremes.detailReach));
    hasInside |= extremes.lowest < -0.02;
  }
}

} // namespace sdfc
