#include "compiler/passes/optimize.hpp"
#include "compiler/passes/placement.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {

void mergeTransforms(Scene& scene) {
  Graph& graph = scene.graph;
  rewriteEqually(scene, [&](ShapeId id) {
    const auto placement = placementOf(graph, graph[id]);
    return placement ? place(graph, graph[id].child(), Placement{}.after(*placement)) : id;
  });
}

} // namespace sdfc
