#include "compiler/plan/fences.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/plan/rounding.hpp"

namespace sdfc {

std::optional<Need> operandNeed(Bounds& bounds, ShapeId id, const Need& need) {
  const Shape& shape = bounds.graph[id];
  const double base = bounds.operandLevel(id, need.base),
               insideBase = bounds.operandLevel(id, need.insideBase);
  const double rate = bounds.operandLevel(id, need.base + 1) - base;
  if (!(base < infinity && insideBase < infinity && rate < infinity)) return std::nullopt;
  Need inner{base, significant(rate * need.gain, 6), insideBase, significant(rate * need.insideGain, 6)};
  // A blended union only lowers its operands, and the other blends only raise them.
  if (isBlend(shape) && isUnion(shape)) inner.insideBase = need.insideBase;
  if (isBlend(shape) && !isUnion(shape)) inner.base = need.base;
  if (!shape.op->hollows) return inner;
  const double either = std::max(base, insideBase), gain = std::max(inner.gain, inner.insideGain);
  return Need{either, gain, either, gain};
}

Envelope envelopeOf(const std::function<Box(double)>& boxAt, double level) {
  constexpr double fastestGrowth = 3;
  const Box solid = boxAt(0), full = boxAt(level);
  if (solid.empty()) return {full, level};
  // A box may grow fastest at first.
  const double growth =
      std::max(growthBetween(solid, full, level), growthBetween(solid, boxAt(level / 6), level / 6));
  return growth <= fastestGrowth ? Envelope{solid, 0, std::max(growth, 1.0)} : Envelope{full, level};
}

Envelope hull(const Envelope& a, const Envelope& b) {
  const double level = std::max(a.level, b.level);
  const auto boxOf = [&](const Envelope& one) { return one.box.grown(one.growth * (level - one.level)); };
  return {hull(boxOf(a), boxOf(b)), level, std::max(a.growth, b.growth)};
}

Fence fenceOf(Envelope envelope, const std::optional<Need>& need, double level) {
  const double size = finiteSize(envelope.box);
  // No ray steps by a cutter's field outside the cutter, so there the margin only covers rounding.
  const double margin =
      (size > 0 ? std::min(size / 5, level / 3) : level / 3) * (need && need->gain == 0 ? 0.1 : 1);
  envelope = {roundedOutward(envelope.box), roundedDown(envelope.level), roundedUp(envelope.growth)};
  return {envelope, need && envelope.level == 0 ? std::optional(need->plus(margin)) : std::nullopt};
}

std::optional<Fence> fenceAround(const std::function<Box(double)>& boxAt, const Need& need, double level) {
  const Fence fence = fenceOf(envelopeOf(boxAt, level), need, level);
  const Box& box = fence.envelope.box;
  const bool hasSide = !box.empty() && minOf(glm::min(glm::abs(box.low), glm::abs(box.high))) < infinity;
  return fence.need && hasSide ? std::optional(fence) : std::nullopt;
}

std::optional<Fence> fenceAround(Bounds& bounds, ShapeId id, const Need& need, double level) {
  return fenceAround([&](double at) { return bounds.of(id, at); }, need, level);
}

} // namespace sdfc
