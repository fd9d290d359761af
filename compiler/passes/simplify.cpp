#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {

void simplify(Scene& scene) {
  rewriteEqually(scene, [&](ShapeId id) { return scene.graph[id].op->simplified(scene.graph, id); });
}

} // namespace sdfc
