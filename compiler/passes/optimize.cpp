#include "compiler/passes/optimize.hpp"

namespace sdfc {

void normalize(Scene& scene) {
  hoistOffsets(scene);
  wrapOffsets(scene);
}

void optimize(Scene& scene) {
  simplify(scene);
  mergeTransforms(scene);
  flattenGroups(scene);
}

} // namespace sdfc
