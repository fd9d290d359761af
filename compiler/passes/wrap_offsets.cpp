#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {
namespace {

/// Along each axis, the shift that leaves a shape and its paint as they were, or 0.
Vec3 periodOf(const Graph& graph, const Shape& shape) {
  if (shape.is(ops::translate) || isEvenPaint(graph, shape)) return periodOf(graph, graph[shape.child()]);
  if (shape.name() == "gyroid") return Vec3(graph[shape.args[0]].value.x);
  if (!shape.is(ops::repeat) || shape.level >= 0) return Vec3(0);
  Vec3 period = graph[shape.args[0]].value;
  for (int i = 0; i < 3; ++i)
    if (graph[shape.args[1]].value[i] != infinity) period[i] = 0;
  return period;
}

} // namespace

void wrapOffsets(Scene& scene) {
  Graph& graph = scene.graph;
  rewriteShapes(scene, [&](ShapeId id) {
    const Shape& shape = graph[id];
    if (!shape.is(ops::translate) || !(graph[shape.args[0]].reads & reads::time)) return id;
    const Vec3 period = periodOf(graph, graph[shape.child()]);
    if (period == Vec3(0)) return id;
    std::vector<ExprId> parts(3);
    for (int i = 0; i < 3; ++i) {
      parts[i] = graph.component(shape.args[0], i);
      if (period[i] > 0) parts[i] = graph.apply(Op::Mod, {parts[i], graph.constant(period[i])});
    }
    return graph.wrap(ops::translate, shape.child(), {graph.vector(std::move(parts), 3)});
  });
}

} // namespace sdfc
