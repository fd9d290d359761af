#pragma once

#include "compiler/analysis/bounds.hpp"
#include "compiler/look/proxy.hpp"

namespace sdfc {

/// For a primitive or a `field`. With `isOutline`, a 2D one gives strokes of no width along its edge, whose
/// second axes point outward.
ProxyBody proxiesOfLeaf(Graph& graph, Bounds& bounds, ShapeId id, bool isOutline);

} // namespace sdfc
