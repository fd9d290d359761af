#pragma once

#include "compiler/scene/graph.hpp"
#include "compiler/scene/rotation.hpp"

#include <optional>

namespace sdfc {

/// A constant, even scaling, then a turn, then a move.
struct Placement {
  double scale = 1;
  Vec4 turn = noTurn;
  Vec3 offset{0};

  /// `inner`, then this.
  Placement after(const Placement& inner) const;
};

/// What a shape does to its operand, if that is a placement.
std::optional<Placement> placementOf(const Graph& graph, const Shape& shape);

/// The shape so placed, in the standard order from the outside in: even paint, move, turn, scale.
ShapeId place(Graph& graph, ShapeId id, const Placement& placement);

} // namespace sdfc
