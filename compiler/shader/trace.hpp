#pragma once
// The generated half of the marcher. hooks/scene.glsl says what its functions do.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// The variables that `trace`, and each function that takes a share of its work, has under these names.
struct Tracing {
  Term kind = variable("int", "kind"), ray = variable("Ray", "ray"), width = variable("float", "width");
  Term subset = variable("Subset", "subset");
  Term end = variable("float", "end"), part = variable("float", "part"), lit = variable("float", "lit");
  Term samples = variable("vec4", "samples");

  Term is(const char* name, const char* relation = "==") const {
    return infix(kind, relation, variable("int", name));
  }
};

/// Defines `rayEnd` and `trace`.
void defineTrace(ShapeWriter& writer);

} // namespace sdfc
