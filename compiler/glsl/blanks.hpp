#pragma once
// What the marcher's and the lighting's templates need to know about a scene.

#include "compiler/glsl/entries.hpp"
#include "compiler/glsl/linker.hpp"
#include "compiler/sdfc.hpp"

namespace sdfc {

/// The `const` lines at the top of the shader.
std::string writeConstants(const Scene& scene, const Plan& plan);

/// The camera, the lights, the background, the fog and the view.
void addLookBlanks(const Scene& scene, const Plan& plan, const Options& options, ExprWriter& exprs,
                   Blanks& blanks);
void addMaterialBlanks(const Plan& plan, const Channels& channels, Blanks& blanks);
void addTraceBlanks(const Plan& plan, ShapeWriter& shapes, ExprWriter& exprs, Blanks& blanks);

} // namespace sdfc
