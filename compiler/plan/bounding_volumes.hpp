#pragma once
// What one step of a ray needs of a field, and the boxes that stand in for the field beyond that.

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// What a shape with this need has of its operands, unless they matter everywhere.
std::optional<NarrowBand> operandBand(Bounds& bounds, ShapeId id, const NarrowBand& band);

/// The level that an average step needs, where the widest needs `level`.
inline double usualLevel(const NarrowBand& band, double level) {
  return band.base + 0.25 * std::max(level - band.base, 0.0);
}

/// Holds up to `level`. It starts from the solid, unless the boxes grow too fast for that to be of use.
LevelSetBox levelSetBoxOf(const std::function<Box(double)>& boxAt, double level);
LevelSetBox hull(const LevelSetBox& a, const LevelSetBox& b);

/// Rounds the box, and gives the need its margin.
BoundingVolume boundingVolumeOf(LevelSetBox levelSet, const std::optional<NarrowBand>& band, double level);
/// Only if the box starts from the solid.
std::optional<BoundingVolume> boundingVolumeAround(const std::function<Box(double)>& boxAt,
                                                   const NarrowBand& band, double level);
std::optional<BoundingVolume> boundingVolumeAround(Bounds& bounds, ShapeId id, const NarrowBand& band,
                                                   double level);

} // namespace sdfc
