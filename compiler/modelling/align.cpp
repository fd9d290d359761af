#include "compiler/analysis/extents.hpp"
#include "compiler/modelling/measure.hpp"
#include "compiler/scene/rotation.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// Whether the solid is seen to reach that side of its box, which spares a closer search.
bool touches(FieldEvaluator& cpu, ShapeId id, const Box& box, int axis, double side) {
  constexpr int tries = 200;
  for (int i = 0; i < tries; ++i) {
    Vec3 p = glm::mix(box.low, box.high, glm::fract(0.5 + i * 1.0 * Vec3(0.8191725, 0.6710436, 0.5497005)));
    p[axis] = box.centre()[axis] + side * 0.99999 * box.half()[axis];
    if (cpu.field(id, p) < 0) return true;
  }
  return false;
}

class Sides {
public:
  Sides(Call& asking, ShapeId measured)
      : call(asking), graph(call.context.graph), id(withoutPaint(graph, measured)),
        cpu(call.context.scene, {}), box(cpu.bounds.of(id)) {}

  /// How far it reaches towards the low or the high end of an axis.
  Value reach(int axis, double side) {
    Bounds always(call.context.scene, {}, Bounds::Fit::Close);
    const Vec3 way = side * unitAxis(axis);
    const std::optional<ExprId> formula =
        Extents(graph, always).of(id, {.axis = way}, Box::everything(), graph.constant(0.0));
    if (!formula)
      throw CompileError(call.span,
                         fmt::format("this shape is endless along {}, so it has no such side", "xyz"[axis]));
    if (!box.finite() || (graph[id].reads & ~reads::param) != 0 || graph[id].isForeign)
      return call.context.fromExpr(*formula);

    const bool isTight = touches(cpu, id, box, axis, side);
    if (!isTight && !support) support.emplace(call, id);
    const Vec3 corner = side < 0 ? box.low : box.high;
    const double found =
        glm::dot(way, isTight || !support ? corner : support->farthest(way).value_or(corner));
    if (std::abs(cpu.value(*formula).x - found) < 1e-3 * maxOf(box.half()))
      return call.context.fromExpr(*formula);
    stillShape(call, id);
    return found;
  }

private:
  Call& call;
  Graph& graph;
  ShapeId id;
  FieldEvaluator cpu;
  Box box;
  std::optional<Support> support;
};

Value alignShape(Call& call) {
  const ShapeId shape = call[0].shape();
  if (!call[1] && !call[2] && !call[3])
    throw CompileError(call.span, "`align` needs a side", "`align(y=-1)` stands a shape on the origin");
  const int dimensions = call.context.graph[shape].dimensions;
  if (dimensions == 0) return shape;
  if (dimensions == 2 && call[3]) throw CompileError(call[3].span, "what is 2D has no `z`");
  const Maths& m = call.maths;
  Sides sides(call, shape);
  std::vector<Value> shift(3, 0.0);
  for (int axis = 0; axis < 3; ++axis) {
    if (!call[1 + axis]) continue;
    const Value place = call[1 + axis].ofWidth(1);
    for (const double side : {-1.0, 1.0}) {
      if (place.as<Numbers>() && place.as<Numbers>()->value.x == -side) continue;
      const Value share = m(Op::Multiply, m(Op::Add, place, side), 0.5);
      shift[axis] = m(Op::Subtract, shift[axis], m(Op::Multiply, share, sides.reach(axis, side)));
    }
  }
  return call.wrap(ops::translate, shape,
                   {call.context.toExpr(call.context.join(shift, 3, call.span), call.span)});
}

} // namespace

Builtin alignBuiltin() {
  return {"align(shape; x, y, z)",
          "Moves a side of the shape to the origin, along each axis that is named: -1 is its low side, 0 its "
          "middle and 1 its high side. "
          "It follows a param that sets a size or a place, and folds in any other. For a shape that moves, "
          "it goes by its bounds.",
          "box(0.6).rotate(30deg, 0, 40deg).align(y=-1) | plane()", alignShape};
}

} // namespace sdfc
