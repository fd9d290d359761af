#pragma once
// The passes. Each leaves the solid and its paint as they were, and the field too unless it says otherwise.
// Constants are folded and equal work is shared as the graph is built, so they need no pass.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// The passes that every scene needs, optimized or not.
void normalize(Scene& scene);

/// The other passes.
void optimize(Scene& scene);

/// Moves the volumes from the root to `Scene::volumes`, each under the moves that it stood in.
void separateVolumes(Scene& scene);

/// Lengthens each cutter that ends flush with a face, or so near it that what reads the field would shut the
/// hole. This is part of what a cut means.
void openCuts(Scene& scene);

/// Moves translations out of repeats, so that a pattern can drift for ever while its copies stay bounded.
void hoistOffsets(Scene& scene);

/// Takes whole spacings off the drift of an endless pattern, so that a long time costs the point no digits.
void wrapOffsets(Scene& scene);

/// Drops operations that do nothing, and turns others into cheaper ones.
void simplify(Scene& scene);

/// Merges each run of constant moves, turns and even scalings into one of each at most.
void mergeTransforms(Scene& scene);

/// Makes one list of nested unions, cuts and left folds, moving placements and paint onto the members of
/// large ones.
void flattenGroups(Scene& scene);

// Where only the solid is drawn, its field may be swapped for one that shades better or marches sooner.

/// Also lengthens the cutters that end a little past a face, whose valley in the field would cast a shadow.
void openCutsForShading(Scene& scene);

/// Makes a plain union of each sweep whose inside no ray enters, so that its legs can be marched one by one.
void loosenLegs(Scene& scene);

/// On a solid, mixes each paint that is not opaque with the paint that it lets show.
void settlePaints(Scene& scene);

/// For a 2D scene: unions become layers, cuts keep one paint, and what would shine has that colour.
void stackLayers(Scene& scene);

} // namespace sdfc
