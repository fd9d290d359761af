#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {
namespace {

/// The shape without the translations at its top that `repeat` can do without. Those go in `offsets`.
ShapeId withoutOffsets(Graph& graph, const Shape& repeat, ShapeId id, std::vector<ExprId>& offsets) {
  const Shape& shape = graph[id];
  if (!shape.is(ops::translate) && !isEvenPaint(graph, shape)) return id;
  const ShapeId inner = withoutOffsets(graph, repeat, shape.child(), offsets);
  const std::uint32_t read = graph[shape.args[0]].reads;
  const bool differsByCell = repeat.level >= 0 && read & reads::cell(repeat.level);
  if (!shape.is(ops::translate) || differsByCell) return graph.withChildren(id, {inner});
  offsets.push_back(shape.args[0]);
  return inner;
}

} // namespace

void hoistOffsets(Scene& scene) {
  Graph& graph = scene.graph;
  rewriteShapes(scene, [&](ShapeId id) {
    const Shape& shape = graph[id];
    if (!shape.is(ops::repeat)) return id;
    std::vector<ExprId> offsets;
    ShapeId hoisted = graph.withChildren(id, {withoutOffsets(graph, shape, shape.child(), offsets)});
    for (const ExprId offset : offsets) hoisted = graph.wrap(ops::translate, hoisted, {offset});
    return hoisted;
  });
}

} // namespace sdfc
