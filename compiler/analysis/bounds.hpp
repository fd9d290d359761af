#pragma once
// Boxes around the places where a field is low.
//
// A box around the solid alone says nothing about an inexact field outside it, so every question names a
// level: outside `of(shape, level)` the field is above `level`. Blends and offsets ask their operands at
// higher levels.

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/ranges.hpp"

namespace sdfc {

class Bounds {
public:
  /// A close fit takes longer, for what turns and what is warped.
  enum class Fit : std::uint8_t { Quick, Close };

  Bounds(const Scene& scene, Horizon horizon, Fit wanted = Fit::Quick)
      : graph(scene.graph), ranges(scene, std::move(horizon)), fit(wanted) {}

  Box of(ShapeId id, double level = 0);
  /// The interval evaluator: every value that the field takes in a region, at any moment of the horizon.
  Interval field(ShapeId id, const OrientedBox& region);
  Box ofFormula(ExprId formula, double level);
  /// Farther than this from a coordinate axis, or from the origin for `noAxis`, the field is above `level`.
  double radius(ShapeId id, int axis, double level);
  /// Around the points p for which `p + shift(p)` lies in `target`.
  Box beforeShift(ExprId shift, const Box& target);

  /// While the shape's field is within `level` of zero, it depends on an operand only where the operand's
  /// field is within this of zero. Long and endless blends have no exact cut-off; theirs leaves less than can
  /// be seen.
  double operandLevel(ShapeId id, double level);

  /// Where the points of `inner`, in an operand's space, lie in the shape's; and the other way.
  Box outward(const Shape& shape, const Box& inner);
  Box inward(const Shape& shape, const Box& outer);

  /// The most that a blend falls below its least operand.
  double blendDepth(const Shape& blend);
  /// How far apart two operands are when a blend stops mixing them.
  double blendWidth(const Shape& blend);

  const Graph& graph;
  ExprRanges ranges;

private:
  Box compute(const Shape& shape, double level);

  Fit fit;
  /// A close search takes about a millisecond.
  int searchesLeft = 300;
  /// Shared shapes and nested repeats could make one interval take for ever.
  int visitsLeft = 0, openFields = 0;
  std::map<std::tuple<ShapeId, int, int, double>, double> knownRadii;
  /// By the shape and the context of its cells, then by level.
  std::map<std::pair<ShapeId, int>, std::map<double, Box>> known;
};

/// Whether a shape's field is proved to be the distance to it, outside it.
bool isDistance(const Graph& graph, ShapeId id);

/// A shape's arguments, as the values that they can take.
struct Ranges {
  Bounds& bounds;
  const Shape& shape;

  Range operator[](int arg) const { return bounds.ranges.of(shape.args[arg]); }
  Interval number(int arg) const { return (*this)[arg][0]; }
  Interval operandField(const OrientedBox& region) const { return bounds.field(shape.child(), region); }
  /// Every offset that a transform of this shape can have.
  Box offsetsOf(const Affine& transform) const {
    return transform.offset ? bounds.ranges.of(*transform.offset).box() : Box::around(Vec3(0));
  }
  Box ofOperand(double level) const { return bounds.of(shape.child(), level); }
  double operandRadius(int axis, double level) const { return bounds.radius(shape.child(), axis, level); }
};

} // namespace sdfc
