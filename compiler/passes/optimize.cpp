#include "compiler/passes/optimize.hpp"

namespace sdfc {
namespace {

std::vector<ShapeId*> volumesOf(Scene& scene) {
  std::vector<ShapeId*> volumes;
  volumes.reserve(scene.volumes.size());
  for (ShapeId& volume : scene.volumes) volumes.push_back(&volume);
  return volumes;
}

std::vector<ShapeId*> functionsOf(Scene& scene, std::vector<ShapeId*> others = {}) {
  for (UserFunction& function : scene.graph.written.functions)
    if (function.shape) others.push_back(&*function.shape);
  return others;
}

/// A pass works on the root, so each of the `others` takes its turn there.
void runPasses(Scene& scene, const std::vector<ShapeId*>& others,
               std::initializer_list<void (*)(Scene&)> passes) {
  for (const auto pass : passes) {
    pass(scene);
    for (ShapeId* other : others) {
      std::swap(scene.root, *other);
      pass(scene);
      std::swap(scene.root, *other);
    }
  }
}

} // namespace

void normalize(Scene& scene) {
  if (scene.isFlat)
    runPasses(scene, functionsOf(scene), {stackLayers});
  else
    runPasses(scene, {}, {settlePaints, separateVolumes});
  runPasses(scene, volumesOf(scene), {openCuts, hoistOffsets, wrapOffsets});
}

void optimize(Scene& scene) {
  runPasses(scene, functionsOf(scene, volumesOf(scene)), {simplify, mergeTransforms, flattenGroups});
}

} // namespace sdfc
