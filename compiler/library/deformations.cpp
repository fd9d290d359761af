#include "compiler/library/call.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Value twist(Call& call) {
  const ShapeId shape = call[0].shape();
  if (call.dimensionsOf(shape) == 2) call[0].reject("a 3D shape", "make it solid with `extrude` first");
  return call.wrap(ShapeKind::Twist, shape, {call[1].number()});
}

Value bend(Call& call) {
  const ShapeId shape = call[0].shape();
  return call.wrap(ShapeKind::Bend, shape, {call[1].number()});
}

template <ShapeKind Kind>
Value byFormula(Call& call) {
  const ShapeId shape = call[0].shape();
  if (call.context.graph[shape].kind == ShapeKind::Empty) return shape;
  const int dimensions = call.dimensionsOf(shape);
  const Given result = call[1].resultFor({call.point(dimensions)});
  std::vector<ExprId> args{Kind == ShapeKind::Warp ? result.inSpace(dimensions) : result.number()};
  if (call[2]) args.push_back(call[2].notNegative().number());
  return call.wrap(Kind, shape, std::move(args));
}

/// A repeat of the first argument: a shape, or a function of a cell with `cellWidth` components.
Shape repeatOf(Call& call, ShapeKind kind, int cellWidth) {
  const Given copy = call[0];
  if (!copy.value.isFunction()) return {.kind = kind, .children = {copy.shape()}};
  constexpr Limit cellFunctions{"per-cell function", reads::cellLevels, " inside one another",
                                "repeat a plain shape at the inner levels"};
  const int level = call.context.cellLevel;
  cellFunctions.check(level + 1, call.span);
  const Value cell = call.point(cellWidth, Op::Cell);
  ++call.context.cellLevel;
  const ShapeId shape = copy.resultFor({cell}).shape();
  --call.context.cellLevel;
  const bool varies = (call.context.graph[shape].reads & reads::cell(level)) != 0;
  return {.kind = kind, .children = {shape}, .level = varies ? level : -1};
}

bool isZero(const Value& number) { return number.as<Numbers>() && number.as<Numbers>()->value.x == 0; }

Value repeat(Call& call) {
  Context& context = call.context;
  const Given spacing = call[1];
  if (context.widthOf(spacing.value) < 2)
    spacing.reject("a vector", "write `[2, 0, 2]`, where 0 leaves an axis alone");
  Shape shape = repeatOf(call, ShapeKind::Repeat, context.widthOf(spacing.value) == 2 ? 2 : 3);
  const int dimensions = call.dimensionsOf(shape.child(), spacing.value);
  const ExprId spacings = spacing.notNegative().inSpace(dimensions);

  const Given counts = call[2].spread(dimensions);
  std::vector<ExprId> perAxis(3, context.graph.constant(1));
  for (int axis = 0; axis < dimensions; ++axis) {
    const Value count = counts.with(context.component(counts.value, axis)).count(1);
    if (isZero(context.component(spacing.value, axis))) continue;
    const bool endless = count.as<Numbers>() && count.as<Numbers>()->value.x == infinity;
    perAxis[axis] = endless ? context.graph.constant(infinity) : context.toExpr(count, counts.span);
  }
  shape.args = {spacings, context.graph.vector(std::move(perAxis), 3)};
  return context.add(std::move(shape), call.span);
}

Value repeatRadial(Call& call) {
  Shape shape = repeatOf(call, ShapeKind::RepeatRadial, 1);
  shape.args = {call[1].with(call[1].count(1)).number()};
  return call.context.add(std::move(shape), call.span);
}

} // namespace

std::vector<Builtin> deformationBuiltins() {
  return {
      {"twist(shape, rate)", "Turns the slice at height y by `rate * y` about Y.",
       "box(0.5, 1, 0.2).twist(2)", twist},
      {"bend(shape, rate)", "Turns each point in XY by `rate * x`. A positive rate lifts the ends.",
       "box(1, 0.1, 0.3).bend(0.6)", bend},
      {"displace(shape, formula; slope)",
       "Raises the surface by `formula(p)`. `slope` is the most that the formula changes over a unit of "
       "distance, for "
       "when the compiler cannot work that out.",
       "sphere(1).displace(p => 0.05 * sin(12 * p.x) * sin(12 * p.y))", byFormula<ShapeKind::Displace>},
      {"warp(shape, formula; slope)",
       "Reads the shape's field at `p + formula(p)`. `slope` is as for `displace`.",
       "cylinder(0.3, 1).warp(p => [0.15 * sin(5 * p.y), 0, 0])", byFormula<ShapeKind::Warp>},
      {"repeat(shape, spacing; count=inf)",
       "Copies of a shape on a grid, centred on the origin. A spacing of 0 leaves an axis alone, and `count` "
       "is one "
       "number or one for each axis. In place of the shape, a function `cell => shape` makes copies that "
       "differ.",
       "repeat(cell => sphere(0.2 + 0.25 * random(cell)), [1, 0, 1], count=5)", repeat},
      {"repeat_radial(shape, count)",
       "Copies of a shape around Y, or around the origin in 2D. Copy 0 stays where it is. In place of the "
       "shape, a "
       "function `i => shape` makes copies that differ.",
       "box(0.3, 0.1, 0.1).translate(1, 0, 0).repeat_radial(12)", repeatRadial},
  };
}

} // namespace sdfc
