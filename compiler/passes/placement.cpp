#include "compiler/passes/placement.hpp"

#include "compiler/passes/rewrite.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// Turning by quarters leaves dust where there should be zeros.
template <class Vector>
Vector withoutDust(Vector v, double size) {
  for (int i = 0; i < Vector::length(); ++i)
    if (std::abs(v[i]) < 1e-14 * size) v[i] = 0;
  return v;
}

bool isRound(const Shape& shape) {
  return shape.primitive && (shape.primitive->name == "sphere" || shape.primitive->name == "circle");
}

/// Whether scaling it is the same as scaling its arguments.
bool takesScale(const Shape& shape) {
  using Type = PrimitiveParameter::Type;
  return shape.primitive && shape.primitive->growsOutward &&
         std::ranges::all_of(shape.primitive->parameters, [](const PrimitiveParameter& parameter) {
           return parameter.type == Type::Length || parameter.type == Type::Size;
         });
}

ShapeId scaled(Graph& graph, ShapeId id, double scale, bool staysWhole) {
  if (scale == 1) return id;
  if (staysWhole || !takesScale(graph[id])) return graph.wrap(ops::scale, id, {graph.constant(scale)});
  Shape shape = graph[id];
  for (ExprId& arg : shape.args) arg = graph.apply(Op::Multiply, {arg, graph.constant(scale)});
  const ShapeId resized = graph.add(std::move(shape));
  graph.annotate(resized, graph.origin(id));
  return resized;
}

} // namespace

Placement Placement::after(const Placement& inner) const {
  const Vec3 moved = turned(turn, inner.offset * scale);
  return {scale * inner.scale, withoutDust(glm::normalize(combineTurns(turn, inner.turn)), 1),
          withoutDust(offset + moved, glm::length(moved))};
}

std::optional<Placement> placementOf(const Graph& graph, const Shape& shape) {
  if (shape.args.empty() ||
      !std::ranges::all_of(shape.args, [&](ExprId arg) { return graph.isConstant(arg); }))
    return std::nullopt;
  const Expr& first = graph[shape.args[0]];
  if (shape.is(ops::translate)) return Placement{.offset = Vec3(first.value)};
  if (shape.is(ops::rotate))
    return Placement{.turn = turnAbout(Vec3(first.value), graph[shape.args[1]].value.x)};
  if (shape.is(ops::orient)) return Placement{.turn = first.value};
  if (shape.is(ops::scale) && first.width == 1 && first.value.x > 0) return Placement{.scale = first.value.x};
  return std::nullopt;
}

ShapeId place(Graph& graph, ShapeId id, const Placement& placement) {
  const Shape& shape = graph[id];
  const Origin& origin = graph.origin(id);
  // What the user has named stays one piece, where that costs no more than a move.
  const bool isCall = graph.written.callOf(id) != nullptr;
  const bool isWhole = isCall || (origin.naming == Origin::Naming::Global && placement.scale == 1);
  ShapeId placed{};
  if (isEvenPaint(graph, shape) && !(isCall || (isWhole && shape.primitives > 1))) {
    placed = graph.wrap(*shape.op, place(graph, shape.child(), placement), shape.args);
  } else if (const auto inner = isWhole ? std::nullopt : placementOf(graph, shape)) {
    placed = place(graph, shape.child(), placement.after(*inner));
    graph.annotate(placed, origin);
  } else {
    placed = scaled(graph, id, placement.scale, isCall);
    // q and -q are one rotation.
    const Vec4 turn = placement.turn.w < 0 ? -placement.turn : placement.turn;
    if (Vec3(turn) != Vec3(0) && !isRound(shape))
      placed = graph.wrap(ops::orient, placed, {graph.constant(Numbers{turn, 4})});
    if (placement.offset != Vec3(0))
      placed = graph.wrap(ops::translate, placed, {graph.constant(placement.offset)});
  }
  graph.annotate(placed, {.span = origin.span, .spellings = origin.spellings});
  return placed;
}

} // namespace sdfc
