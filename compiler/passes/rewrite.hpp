#pragma once

#include "compiler/scene/scene.hpp"

#include <functional>

namespace sdfc {

/// Rebuilds the scene from its leaves up. `rule` gets each shape once, with its operands already rewritten.
void rewriteShapes(Scene& scene, const std::function<ShapeId(ShapeId)>& rule);

/// The same for a rule that changes no field and no paint, so that a call's result stays that.
void rewriteEqually(Scene& scene, const std::function<ShapeId(ShapeId)>& rule);

/// Whether a paint's material is the same wherever the shape is put.
bool isEvenPaint(const Graph& graph, const Shape& shape);

} // namespace sdfc
