#include "compiler/plan/reshape.hpp"

#include "compiler/passes/optimize.hpp"

namespace sdfc {

bool needsOnlySolids(const Graph& graph, const Shape& shape) {
  if (isCombination(shape)) return !isBlend(shape);
  if (shape.is(ops::extrude)) return graph.isConstant(shape.args[1], 0);
  return shape.op->effect == Operator::Effect::Keeps || isRepeat(shape) || shape.is(ops::scale) ||
         shape.is(ops::revolve);
}

bool reshape(Scene& scene, bool isOptimized) {
  const ShapeId given = scene.root;
  scene.root = withLooseLegs(scene.graph, scene.root);
  if (isOptimized && scene.root != given) optimize(scene);
  scene.root = unsquashed(scene.graph, scene.root);
  scene.root = withLongCutters(scene);
  return scene.root != given;
}

} // namespace sdfc
