#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {

void simplify(Scene& scene) {
  rewriteShapes(scene, [&](ShapeId id) { return scene.graph[id].op->simplified(scene.graph, id); });
}

} // namespace sdfc
