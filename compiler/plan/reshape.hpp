#pragma once
// Where only the solid is drawn, its field may be swapped for one that shades better.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// Whether the shape's solid depends only on its operands' solids, and not on their fields.
bool needsOnlySolids(const Graph& graph, const Shape& shape);

/// An uneven scale makes a field far lower than the distance, which shading takes for something nearby. This
/// moves the scale into the primitives' own sizes, if they all have such sizes.
ShapeId unsquashed(Graph& graph, ShapeId root);

/// Carries a cutter's flat ends well past the solid that it cuts, where they lie at or just outside its box.
/// That leaves no lid for the marcher to look through.
ShapeId withLongCutters(Scene& scene);

/// Makes a plain union of each sweep whose inside no ray enters, so that its legs can be marched one by one.
ShapeId withLooseLegs(Graph& graph, ShapeId root);

/// Does all of these, and says whether that changed the scene.
bool reshape(Scene& scene, bool isOptimized);

} // namespace sdfc
