#include "compiler/passes/optimize.hpp"

namespace sdfc {
namespace {

/// A pass works on the root, so each volume takes its turn there.
void runPasses(Scene& scene, std::initializer_list<void (*)(Scene&)> passes) {
  for (const auto pass : passes) {
    pass(scene);
    for (ShapeId& volume : scene.volumes) {
      std::swap(scene.root, volume);
      pass(scene);
      std::swap(scene.root, volume);
    }
  }
}

} // namespace

void normalize(Scene& scene) {
  separateVolumes(scene);
  runPasses(scene, {openCuts, hoistOffsets, wrapOffsets});
}

void optimize(Scene& scene) { runPasses(scene, {simplify, mergeTransforms, flattenGroups}); }

} // namespace sdfc
