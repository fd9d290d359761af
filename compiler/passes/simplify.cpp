#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {
namespace {

ShapeKind sharpKind(ShapeKind blend) {
  return isUnion(blend) ? ShapeKind::Union : isCut(blend) ? ShapeKind::Subtract : ShapeKind::Intersect;
}

ShapeId simplified(Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  const auto firstIs = [&](double value) { return graph.isConstant(shape.args[0], value); };
  if (isBlend(shape.kind) && firstIs(0))
    return graph.add({.kind = sharpKind(shape.kind), .children = shape.children});
  switch (shape.kind) {
  case ShapeKind::Translate:
  case ShapeKind::Elongate:
  case ShapeKind::Twist:
  case ShapeKind::Bend:
  case ShapeKind::Displace:
  case ShapeKind::Warp: return firstIs(0) ? shape.child() : id;
  case ShapeKind::Morph:
  case ShapeKind::Choice: {
    const bool takesFirst = firstIs(shape.kind == ShapeKind::Morph ? 0 : 1);
    const bool takesSecond = firstIs(shape.kind == ShapeKind::Morph ? 1 : 0);
    return takesFirst ? shape.children[0] : takesSecond ? shape.children[1] : id;
  }
  case ShapeKind::Offset: {
    const Shape& inner = graph[shape.child()];
    if (inner.kind != ShapeKind::Offset) return firstIs(0) ? shape.child() : id;
    return simplified(
        graph, graph.wrap(shape.kind, inner.child(), {graph.apply(Op::Add, {inner.args[0], shape.args[0]})}));
  }
  case ShapeKind::Scale: {
    const Expr& factors = graph[shape.args[0]];
    if (factors.width == 1 || factors.op != Op::Constant || !firstIs(factors.value.x)) return id;
    return graph.wrap(shape.kind, shape.child(), {graph.constant(factors.value.x)});
  }
  case ShapeKind::Paint: return isPaint(graph[shape.child()].kind) ? shape.child() : id;
  case ShapeKind::Repaint:
    return isPaint(graph[shape.child()].kind) ? graph.withChildren(id, graph[shape.child()].children) : id;
  default: return id;
  }
}

} // namespace

void simplify(Scene& scene) {
  rewriteShapes(scene, [&](ShapeId id) { return simplified(scene.graph, id); });
}

} // namespace sdfc
