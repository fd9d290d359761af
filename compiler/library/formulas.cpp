// The builtins that let formulas read shapes, and the other tools of formulas.
#include "compiler/analysis/bounds.hpp"
#include "compiler/library/call.hpp"
#include "compiler/scene/replacer.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace sdfc {
namespace {

/// Whether a size or a place in it was made from the point of a formula that is being written.
bool readsOuterPoint(const Graph& graph, ShapeId id, std::unordered_set<ShapeId>& seen) {
  const Shape& shape = graph[id];
  const bool hasFormula =
      isPaint(shape) || (shape.op->effect == Operator::Effect::Steepens && !shape.op->sweeps);
  const auto readsPoint = [&](ExprId arg) {
    return (graph[arg].reads & (reads::point | reads::normal)) != 0;
  };
  return seen.insert(id).second && ((!hasFormula && std::ranges::any_of(shape.args, readsPoint)) ||
                                    std::ranges::any_of(shape.children, [&](ShapeId child) {
                                      return readsOuterPoint(graph, child, seen);
                                    }));
}

ShapeId fixedShape(const Call& call, std::uint32_t forbidden) {
  const ShapeId shape = call[0].shape();
  std::unordered_set<ShapeId> seen;
  const bool varies =
      (call.context.graph[shape].reads & forbidden) || readsOuterPoint(call.context.graph, shape, seen);
  call.context.spend(seen.size(), call.span);
  if (varies)
    throw CompileError(
        call[0].span,
        fmt::format("the shape of `{}` cannot change with the point or the state", call.builtin.name),
        "move the point instead, as in `distance(sphere(1), p - offset)`");
  return shape;
}

Value bounds(Call& call) {
  Context& context = call.context;
  Replacer settled(context.graph, reads::param, [&](ExprId param) {
    return context.toExpr(context.settle(param, "`bounds`", call.span), call.span);
  });
  const ShapeId shape = settled(fixedShape(call, reads::anyCell));
  context.spend(static_cast<std::size_t>(10 * context.graph[shape].nodes), call.span);
  const Box box = Bounds(context.scene, {}, Bounds::Fit::Close).of(shape);
  if (box.empty()) throw CompileError(call[0].span, "this shape is empty, so it has no bounds");
  const int width = call.dimensionsOf(shape);
  return context.makeList({Numbers{{box.low, 0}, width}, Numbers{{box.high, 0}, width}}, call.span);
}

Value voronoi(Call& call) {
  const int width = call.context.widthOf(call[0].value);
  if (width != 2 && width != 3) call[0].reject("a vector of 2 or 3 numbers");
  call.context.spend(40, call.span);
  return call.maths(Op::Voronoi, call.context.fromExpr(call[0].vector(width)));
}

Value rgb(Call& call) {
  std::vector<Value> parts(3);
  for (int i = 0; i < 3; ++i) {
    const Arg part = call[i];
    if (const auto* known = part.ofWidth(1).as<Numbers>(); known && known->value.x > 2)
      part.reject("from 0 to 1", "for parts from 0 to 255, divide by 255");
    parts[i] = call.maths(Op::Max, part.notNegative().value, 0.0);
  }
  return linearFromSrgb(call.maths, call.context.join(parts, 3, call.span));
}

std::string shown(Call& call, const Value& value, int& room) {
  Context& context = call.context;
  if (--room < 0) return "...";
  if (const auto* numbers = value.as<Numbers>()) return spell(*numbers);
  if (const auto* holds = value.as<bool>()) return *holds ? "true" : "false";
  if (const auto* text = value.as<std::string_view>()) return '"' + printable(text->substr(0, 200)) + '"';
  if (const auto* expr = value.as<ExprId>()) {
    if (context.graph[*expr].reads != reads::param || context.graph[*expr].isForeign)
      return context.describe(value) + " that only the shader knows";
    return shown(call, context.presentValue(value, "`print`", call.span), ++room);
  }
  const auto* record = value.as<Record>();
  if (!record && !value.as<List>()) return context.describe(value);
  std::vector<std::string> items;
  for (const Value& item : (record ? record->cells : value.as<List>()->cells)->items)
    if (room >= 0)
      items.push_back((record ? fmt::format("{}: ", (*record->names)[items.size()]) : "") +
                      shown(call, item, room));
  return record ? fmt::format("{{{}}}", fmt::join(items, ", ")) : fmt::format("[{}]", fmt::join(items, ", "));
}

Value print(Call& call) {
  constexpr std::size_t mostNotes = 200;
  std::vector<Problem>& said = call.context.scene.remarks;
  int room = 50;
  if (said.size() <= mostNotes)
    said.push_back({.span = call.span,
                    .message = said.size() == mostNotes ? "the later notes of `print` are left out"
                                                        : shown(call, call[0].value, room),
                    .isRemark = true});
  return call[0].value;
}

} // namespace

Value distanceToShape(Call& call) {
  Context& context = call.context;
  const ShapeId shape = fixedShape(call, context.loopLevels);
  if (context.graph[shape].is(ops::empty))
    throw CompileError(call[0].span, "this shape is empty, so it has no distance");
  const ExprId field = context.graph.field(shape, call[1].inSpace(call.dimensionsOf(shape)));
  context.spend(static_cast<std::size_t>(context.graph[shape].nodes), call.span);
  context.graph.annotate(field, {call.span});
  return context.fromExpr(context.workedOut(field));
}

std::vector<Builtin> formulaBuiltins() {
  return {
      iterateBuiltin(),
      glslBuiltin(),
      {"bounds(shape)",
       "`[low, high]`: the corners of a box round all that the shape ever is. It may be a little large. "
       "Params that the "
       "shape reads are folded in.",
       "let top = torus(1, 0.3).rotate_x(60deg)\nlet [low, high] = bounds(top)\ntop | plane(offset=low.y)",
       bounds},
      {"voronoi(v)",
       "For a 2D or 3D point among scattered ones about a unit apart: the distances to the nearest and the "
       "next, each at "
       "most 1.1, and the nearest one's seed from 0 to 1.",
       "sphere(1).displace(p => 0.03 * min(voronoi(3 * p).y - voronoi(3 * p).x, 0.3)).paint(p => "
       "hsv(voronoi(3 * p).z, 0.6, 0.9))",
       voronoi},
      {"rgb(r, g, b)", "The colour with these sRGB parts, each from 0 to 1.",
       "sphere(1).paint(rgb(1, 0.5, 0.2))", rgb},
      {"print(x)",
       "Gives `x` back, and shows it in a note while compiling. It may also stand as a statement.",
       "sphere(print(sqrt(2)))", print}};
}

} // namespace sdfc
