#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {
namespace {

/// The shape without the translations at its top that `repeat` can do without. Those go in `offsets`.
ShapeId withoutDrift(Graph& graph, const Shape& repeat, ShapeId id, std::vector<ExprId>& offsets) {
  const Shape& shape = graph[id];
  if (shape.kind != ShapeKind::Translate && !isEvenPaint(graph, shape)) return id;
  const ShapeId inner = withoutDrift(graph, repeat, shape.child(), offsets);
  const std::uint32_t read = graph[shape.args[0]].reads;
  const bool differsByCell = repeat.level >= 0 && read & reads::cell(repeat.level);
  if (shape.kind != ShapeKind::Translate || differsByCell) return graph.withChildren(id, {inner});
  offsets.push_back(shape.args[0]);
  return inner;
}

} // namespace

void liftDrift(Scene& scene) {
  Graph& graph = scene.graph;
  rewriteShapes(scene, [&](ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.kind != ShapeKind::Repeat) return id;
    std::vector<ExprId> offsets;
    ShapeId lifted = graph.withChildren(id, {withoutDrift(graph, shape, shape.child(), offsets)});
    for (const ExprId offset : offsets) lifted = graph.wrap(ShapeKind::Translate, lifted, {offset});
    return lifted;
  });
}

} // namespace sdfc
