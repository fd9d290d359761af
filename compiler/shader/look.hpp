#pragma once
// The camera, the lights and the settings as GLSL: hooks/settings.glsl and hooks/look.glsl.

#include "compiler/plan/plan.hpp"
#include "compiler/shader/exprs.hpp"

namespace sdfc {

/// With `facesSlice`, it looks at the target from straight in front.
void defineCamera(const Look& look, bool facesSlice, ExprWriter& exprs);

void defineSettings(const Plan& plan, ExprWriter& exprs, Module& module);

void defineLights(const Plan& plan, ExprWriter& exprs, Module& module);

/// The background, its light and the fog.
void defineAir(const Look& look, ExprWriter& exprs, Module& module);

void definePost(const Post& post, ExprWriter& exprs, Module& module);

} // namespace sdfc
