#include "compiler/passes/optimize.hpp"
#include "compiler/passes/parts.hpp"

namespace sdfc {

void separateVolumes(Scene& scene) {
  const Parts parts = takeApart(scene.graph, scene.root, [](const Shape& material) {
    return material.is(ops::volume) ? std::optional(true) : std::nullopt;
  });
  if (!parts.mixed.empty())
    throw CompileError(scene.graph.origin(parts.mixed[0]).span,
                       "a volume has no surface, so it cannot cut a solid, meet it or blend with it",
                       "combine the shapes first, and give the result to `volume`");
  scene.root = parts.rest;
  scene.volumes.insert(scene.volumes.end(), parts.chosen.begin(), parts.chosen.end());
}

} // namespace sdfc
