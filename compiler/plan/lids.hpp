#pragma once
// Where a cut takes a face away, the field still falls towards that face and rises beyond it: a lid. Seeing
// through lids slows the marcher, so a shader does so only if the scene has one.

#include "compiler/look/look.hpp"

#include <set>

namespace sdfc {

/// The cuts and intersections in which a search finds a lid low enough to show, or which are too slow to
/// search.
std::set<ShapeId> liddedCuts(const Scene& scene, const Look& look);

} // namespace sdfc
