#pragma once
// Taking a scene apart by its paint.

#include "compiler/scene/scene.hpp"

#include <functional>

namespace sdfc {

/// The union of all these is the shape that was taken apart.
struct Parts {
  ShapeId rest{};
  /// In the order written. Each is as small as unions, moves, repeats and sharp cuts allow.
  std::vector<ShapeId> chosen;
  /// Those of them that hold other paint too, as a blend may.
  std::vector<ShapeId> mixed;
};

/// Whether a material is wanted. One with no answer is passed over, and left off the chosen parts.
using PaintTest = std::function<std::optional<bool>(const Shape& material)>;

Parts takeApart(Graph& graph, ShapeId root, const PaintTest& wanted);

/// The planes that stand by themselves, under unions, moves and paint alone; and all the rest.
std::pair<ShapeId, ShapeId> planesApart(Graph& graph, ShapeId id);

/// The distinct materials in a shape, outermost first.
std::vector<const Shape*> materialsIn(const Graph& graph, ShapeId id);

/// Whether the channel may differ from its default.
bool sets(const Graph& graph, const Shape& material, Channel channel);

inline ShapeId unionOf(Graph& graph, std::vector<ShapeId> shapes) {
  return graph.add({.op = &ops::unite, .children = std::move(shapes)});
}

} // namespace sdfc
