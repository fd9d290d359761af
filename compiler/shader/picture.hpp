#pragma once
// From a pixel to its ray, and from radiance to the screen: the files in glsl/picture/.

#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"
#include "compiler/shader/formulas/exprs.hpp"

namespace sdfc {

/// With `facesSlice`, it looks at the target from straight in front.
void defineCamera(const Look& look, bool facesSlice, ExprWriter& exprs);
void definePost(const Post& post, ExprWriter& exprs, Module& module);

Switches pictureSwitches(const Plan& plan, const Options& options, const Switches& others);
void addPictureFiles(const Plan& plan, const Options& options, const Switches& switches, Module& module);

} // namespace sdfc
