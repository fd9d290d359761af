#include "compiler/passes/rewrite.hpp"

#include <algorithm>

namespace sdfc {
namespace {

void rewriteFromLeaves(Scene& scene, const std::function<ShapeId(ShapeId)>& rule, bool keepsCalls) {
  Graph& graph = scene.graph;
  const auto place = [](ShapeId id) { return static_cast<std::size_t>(id); };
  std::vector<bool> isUsed(place(scene.root) + 1);
  isUsed.back() = true;
  for (std::size_t i = isUsed.size(); i-- > 0;)
    if (isUsed[i])
      for (const ShapeId child : graph[static_cast<ShapeId>(i)].children) isUsed[place(child)] = true;

  std::vector<ShapeId> results(isUsed.size());
  for (std::size_t i = 0; i < isUsed.size(); ++i) {
    if (!isUsed[i]) continue;
    const auto id = static_cast<ShapeId>(i);
    std::vector<ShapeId> children = graph[id].children;
    for (ShapeId& child : children) child = results[place(child)];
    results[i] = rule(graph.withChildren(id, std::move(children)));
    if (results[i] != id) graph.annotate(results[i], graph.origin(id));
    if (keepsCalls) graph.written.keepCall(id, results[i]);
  }
  scene.root = results.back();
}

} // namespace

void rewriteShapes(Scene& scene, const std::function<ShapeId(ShapeId)>& rule) {
  rewriteFromLeaves(scene, rule, false);
}
void rewriteEqually(Scene& scene, const std::function<ShapeId(ShapeId)>& rule) {
  rewriteFromLeaves(scene, rule, true);
}

bool isEvenPaint(const Graph& graph, const Shape& shape) {
  return isMaterial(shape) && std::ranges::none_of(shape.args, [&](ExprId arg) {
           return graph[arg].reads & (reads::point | reads::normal);
         });
}

} // namespace sdfc
