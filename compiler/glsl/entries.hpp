#pragma once
// The functions through which the marcher, and users, reach the scene.

#include "compiler/glsl/shapes.hpp"

namespace sdfc {

struct Entries {
  std::string definitions, aim;
  /// The functions of `p` for the solids, and for those with the grounds.
  std::string solids, nearby;
};

/// `map`, `surface`, `aim`, and the parts of the field that the marcher calls by themselves.
/// For users' own marchers, `surface` stands alone as `map` does.
Entries writeEntries(const Plan& plan, ShapeWriter& shapes, ExprWriter& exprs, bool isPainted,
                     bool standsAlone);

} // namespace sdfc
