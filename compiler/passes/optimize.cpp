#include "compiler/passes/optimize.hpp"

namespace sdfc {

void optimize(Scene& scene) {
  simplify(scene);
  mergeTransforms(scene);
  flattenGroups(scene);
}

} // namespace sdfc
