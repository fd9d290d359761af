#pragma once
// The lights and the air as GLSL: hooks/look.glsl.

#include "compiler/plan/plan.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// The suns and lamps, and in the live picture the shadows of the shapes that shine.
int lightCount(const Plan& plan);
void defineLights(const Plan& plan, ExprWriter& exprs, Module& module);

/// The background, its light and the fog.
void defineAir(ShapeWriter& writer);

Switches lightSwitches(const Graph& graph, const Plan& plan, bool isLit, const Switches& others);
void addLightingFiles(const Switches& switches, Module& module);

} // namespace sdfc
