#include "compiler/plan/bounding_volumes.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/rounding.hpp"

namespace sdfc {

std::optional<NarrowBand> operandBand(Bounds& bounds, ShapeId id, const NarrowBand& band) {
  const Shape& shape = bounds.graph[id];
  const double base = bounds.operandLevel(id, band.base),
               insideBase = bounds.operandLevel(id, band.insideBase);
  const double rate = bounds.operandLevel(id, band.base + 1) - base;
  if (!(base < infinity && insideBase < infinity && rate < infinity)) return std::nullopt;
  NarrowBand inner{base, significant(rate * band.gain, 6), insideBase,
                   significant(rate * band.insideGain, 6)};
  // A blended union only lowers its operands, and the other blends only raise them.
  if (isBlend(shape) && isUnion(shape)) inner.insideBase = band.insideBase;
  if (isBlend(shape) && !isUnion(shape)) inner.base = band.base;
  if (!shape.op->hollows) return inner;
  const double either = std::max(base, insideBase), gain = std::max(inner.gain, inner.insideGain);
  return NarrowBand{either, gain, either, gain};
}

LevelSetBox levelSetBoxOf(const std::function<Box(double)>& boxAt, double level) {
  constexpr double fastestGrowth = 3;
  const Box solid = boxAt(0), full = boxAt(level);
  if (solid.empty()) return {full, level};
  // A box may grow fastest at first.
  const double growth =
      std::max(growthBetween(solid, full, level), growthBetween(solid, boxAt(level / 6), level / 6));
  return growth <= fastestGrowth ? LevelSetBox{solid, 0, std::max(growth, 1.0)} : LevelSetBox{full, level};
}

LevelSetBox hull(const LevelSetBox& a, const LevelSetBox& b) {
  const double level = std::max(a.level, b.level);
  const auto boxOf = [&](const LevelSetBox& one) { return one.box.grown(one.growth * (level - one.level)); };
  return {hull(boxOf(a), boxOf(b)), level, std::max(a.growth, b.growth)};
}

BoundingVolume boundingVolumeOf(LevelSetBox levelSet, const std::optional<NarrowBand>& band, double level) {
  const double size = finiteSize(levelSet.box);
  // No ray steps by a cutter's field outside the cutter, so there the margin only covers rounding.
  const double most = coarsely(level / 3),
               margin = (size > 0 ? std::min(size / 5, most) : most) * (band && band->gain == 0 ? 0.1 : 1);
  levelSet = {roundedOutward(levelSet.box), roundedDown(levelSet.level), roundedUp(levelSet.growth)};
  return {levelSet, band && levelSet.level == 0 ? std::optional(band->plus(margin)) : std::nullopt};
}

std::optional<BoundingVolume> boundingVolumeAround(const std::function<Box(double)>& boxAt,
                                                   const NarrowBand& band, double level) {
  const BoundingVolume boundingVolume = boundingVolumeOf(levelSetBoxOf(boxAt, level), band, level);
  const Box& box = boundingVolume.levelSet.box;
  const bool hasSide = !box.empty() && minOf(glm::min(glm::abs(box.low), glm::abs(box.high))) < infinity;
  return boundingVolume.band && hasSide ? std::optional(boundingVolume) : std::nullopt;
}

std::optional<BoundingVolume> boundingVolumeAround(Bounds& bounds, ShapeId id, const NarrowBand& band,
                                                   double level) {
  return boundingVolumeAround([&](double at) { return bounds.of(id, at); }, band, level);
}

} // namespace sdfc
