#pragma once

#include "compiler/analysis/slopes.hpp"
#include "compiler/cpu/field.hpp"

#include <unordered_set>

namespace sdfc {

/// A union or a cut without the operands that have no say in a ball. Any other shape stays whole.
class Nearby {
public:
  /// Call it once for each shape that it may be centred on.
  void learn(Slopes& slopes, ShapeId id);
  void centreOn(FieldEvaluator& cpu, ShapeId id, Vec3 centre);
  /// These two say whether the operands have changed.
  bool keepWithin(double wanted);
  bool widenTo(double wanted) { return wanted > radius && keepWithin(wanted); }

  double field(FieldEvaluator& cpu, Vec3 p) const { return used->op->field({cpu, *used}, p); }
  /// None for a shape that stays whole.
  std::span<const ShapeId> operands() const {
    return used == whole ? std::span<const ShapeId>() : kept.children;
  }
  double blendDepth(FieldEvaluator& cpu) const { return isBlend(kept) ? cpu.bounds.blendDepth(kept) : 0; }

private:
  const Shape *whole = nullptr, *used = nullptr;
  Shape kept;
  /// For each operand: the radius from which it matters.
  std::vector<double> thresholds;
  double radius = 0;
  std::unordered_set<ShapeId> steep;
};

} // namespace sdfc
