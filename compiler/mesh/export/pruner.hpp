#pragma once

#include "compiler/analysis/bounds.hpp"
#include "compiler/cpu/exprs.hpp"

namespace sdfc {

/// Makes constants of time, the mouse and the params, so that every bound is as tight as it can be.
void freeze(Scene& scene, const Instant& instant);

/// Cuts shapes down to the parts that matter within a box, at one instant.
class Pruner {
public:
  Pruner(Scene& scene, const Instant& instant)
      : bounds(scene, Horizon::at(instant)), graph(scene.graph), value(scene, instant) {}

  /// A shape with the same sign all over the box, and the same field and paint wherever the field is within
  /// `level` of zero.
  ShapeId pruned(ShapeId id, double level, const Box& box);

  Bounds bounds;

private:
  /// The union of the copies that reach the box, or the repeat itself if they are too many.
  ShapeId unrolled(ShapeId id, double level, const Box& box);
  /// The repeat's operand as it is in one cell.
  ShapeId copyAt(const Shape& repeat, Vec3 cell);
  bool holdsRepeat(ShapeId id);

  Graph& graph;
  ExprEvaluator value;
  std::unordered_map<ShapeId, bool> knownRepeats;
};

} // namespace sdfc
