#include "compiler/modelling/offsets.hpp"

#include "compiler/library/edges/rounding.hpp"
#include "compiler/modelling/measure.hpp"
#include "compiler/modelling/skeleton.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

class OffsetMender {
public:
  OffsetMender(Call& asking, ExprId amount)
      : call(asking), context(call.context), graph(context.graph), m(call.maths), ranges(context.scene, {}),
        outer(ranges.of(amount)[0]) {}

  ShapeId visit(ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.is(ops::offset)) {
      const Interval inner = ranges.of(shape.args[0])[0];
      if (!(inner.low < 0 && outer.high > 0) && !(inner.high > 0 && outer.low < 0)) return id;
      const std::optional<ShapeId> mended = exactlyOffset(shape.child(), context.fromExpr(shape.args[0]));
      // A function is also run on symbols, which decide nothing.
      if (!mended && (shape.reads & reads::column) == 0)
        context.warn({call.span, "this offset only undoes the one before it, and rounds no edge",
                      "two offsets round a primitive, an extrusion, or a 2D shape that stands still; "
                      "elsewhere, use `round=`, or a blend with `kind=\"fillet\"`"});
      return mended.value_or(id);
    }
    const bool passes = shape.children.size() == 1
                            ? shape.op->effect != Operator::Effect::Steepens && !shape.op->hollows
                            : shape.is(ops::unite) && outer.low >= 0;
    if (!passes) return id;
    if (const auto found = known.find(id); found != known.end()) return found->second;
    context.spend(1, call.span);
    std::vector<ShapeId> children = shape.children;
    for (ShapeId& child : children) child = visit(child);
    return known[id] = graph.withChildren(id, std::move(children));
  }

private:
  ExprId expr(const Value& value) { return context.toExpr(value, call.span); }
  Value argOf(const Shape& shape, int index) const { return context.fromExpr(shape.args[index]); }

  std::optional<ShapeId> exactlyOffset(ShapeId id, const Value& by) {
    const Shape& shape = graph[id];
    if (shape.is(ops::offset)) return exactlyOffset(shape.child(), m(Op::Add, by, argOf(shape, 0)));
    if (keepsForm(graph, shape)) {
      const auto inner = exactlyOffset(
          shape.child(), shape.is(ops::scale) ? m(Op::Divide, by, m(Op::Abs, argOf(shape, 0))) : by);
      return inner ? std::optional(graph.withChildren(id, {*inner})) : inner;
    }
    if (shape.is(ops::extrude)) {
      const auto inner = exactlyOffset(shape.child(), by);
      if (!inner) return inner;
      const Value half = m(Op::Add, argOf(shape, 0), by);
      const ShapeId solid = call.wrap(ops::extrude, *inner,
                                      {expr(half), expr(m(Op::Max, m(Op::Add, argOf(shape, 1), by), 0.0))});
      return shapeIf(call, m(Op::Less, 0.0, half), solid);
    }
    if (shape.primitive)
      if (const std::optional<ShapeId> made = ofPrimitive(id, by)) return made;
    return shape.dimensions == 2 ? byTracing(id, by) : std::nullopt;
  }

  std::optional<ShapeId> ofPrimitive(ShapeId id, const Value& by) {
    const Interval range = ranges.of(expr(by))[0];
    if (range.high > 0 && !staysExactAsItGrows(graph[id], range.high)) return std::nullopt;
    const std::optional<ShapeId> core =
        range.low < 0 ? shrunk(call, graph[id], m(Op::Max, m(Op::Negate, by), 0.0)) : id;
    return core && range.high > 0 ? call.wrap(ops::offset, *core, {expr(m(Op::Max, by, 0.0))}) : core;
  }

  bool staysExactAsItGrows(const Shape& shape, double most) {
    constexpr std::array<std::string_view, 8> alsoConvex{"cone",    "pyramid", "prism", "tetrahedron",
                                                         "capsule", "segment", "ngon",  "plane"};
    if (shape.name() == "torus" || shape.name() == "link")
      return ranges.of(shape.args[1])[0].high + most < ranges.of(shape.args[0])[0].low;
    return shape.primitive->growsOutward || std::ranges::count(alsoConvex, shape.name()) > 0;
  }

  std::optional<ShapeId> byTracing(ShapeId id, const Value& by) {
    const Shape& both = graph[graph.wrap(ops::offset, withoutPaint(graph, id), {expr(by)})];
    if ((both.reads & ~reads::param) != 0 || both.isForeign || !Bounds(context.scene, {}).of(id).finite())
      return std::nullopt;
    ShapeId exact = stillShape(call, id).value_or(id);
    const double level = context.settle(by, "an offset", call.span).as<Numbers>()->value.x;
    const std::string key = fmt::format("traced {}", static_cast<std::uint32_t>(exact));
    if (!graph[exact].primitive || !graph[exact].primitive->isExact)
      exact = shapeInside(call, key, [&] { return outlineOf(call, exact); });
    return dressedAs(
        call,
        shapeInside(call, fmt::format("{} at {}", key, level), [&] { return outlineOf(call, exact, level); }),
        id);
  }

  Call& call;
  Context& context;
  Graph& graph;
  const Maths& m;
  ExprRanges ranges;
  Interval outer;
  std::map<ShapeId, ShapeId> known;
};

} // namespace

ShapeId readyForOffset(Call& call, ShapeId id, ExprId amount) { return OffsetMender(call, amount).visit(id); }

} // namespace sdfc
