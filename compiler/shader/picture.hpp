#pragma once
// From a pixel to its ray, and from radiance to the screen: the files in glsl/picture/.

#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// With `facesSlice`, it looks at the target from straight in front.
void defineCamera(const Look& look, bool facesSlice, ExprWriter& exprs);
void definePost(const Post& post, ExprWriter& exprs, Module& module);

/// Whether `render` gives radiance, and not the screen's colours.
bool keepsRadiance(const Plan& plan, const Options& options);
/// Whether the picture's buffer holds the unlit share in the bits of its colours: see picture/unlit.glsl.
bool packsUnlit(const Plan& plan, const Options& options, const Channels& channels);
/// Whether anything is done to a 2D scene's colours once it is drawn.
bool changesColors(const Plan& plan, const Options& options);
/// Whether `framesAtRest` chooses the rays.
bool refinesAtRest(const Plan& plan, const Options& options);

Switches pictureSwitches(const Plan& plan, const Options& options, const Switches& others);
void addPictureFiles(const Graph& graph, const Plan& plan, const Options& options, const Switches& switches,
                     const Channels& channels, Module& module);

} // namespace sdfc
