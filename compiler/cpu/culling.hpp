#pragma once

#include "compiler/analysis/bounds.hpp"

#include <optional>

namespace sdfc {

class FieldEvaluator;

/// Evaluates a large union or cut from the operands whose boxes hold the point. The value is the whole
/// group's, but for what a long blend has beyond `Bounds::operandLevel`.
class Culling {
public:
  Culling(const Scene& scene, const Instant& instant) : bounds(scene, Horizon::at(instant)) {}

  static bool serves(const Shape& shape) {
    return shape.children.size() >= fewestOperands && (isUnion(shape) || isCut(shape));
  }
  /// Nothing where the point is too far from the surface to leave an operand out.
  std::optional<double> field(FieldEvaluator& cpu, ShapeId id, Vec3 p);

private:
  static constexpr std::size_t fewestOperands = 8;

  /// The operands' boxes, outside which they cannot change a field that is within `level` of zero.
  struct Tier {
    double level;
    std::vector<Box> boxes;
  };
  struct Group {
    std::vector<Tier> tiers;
    /// The group, with only the operands of the latest point.
    Shape near;
  };

  Group groupOf(ShapeId id);

  Bounds bounds;
  std::unordered_map<ShapeId, Group> groups;
};

} // namespace sdfc
