#pragma once
// A shape that is only painted, moved and turned by a fixed angle.

#include "compiler/scene/graph.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {

struct Placed {
  const Shape* shape = nullptr;
  std::optional<ExprId> offset;
  Vec4 turn = noTurn;
};

inline Placed placementOf(const Graph& graph, ShapeId id) {
  Placed placed{&graph[id]};
  const Shape*& shape = placed.shape;
  while (isPaint(*shape)) shape = &graph[shape->child()];
  if (shape->is(ops::translate)) {
    placed.offset = shape->args[0];
    shape = &graph[shape->child()];
  }
  if (shape->is(ops::orient)) {
    placed.turn = graph[shape->args[0]].value;
    shape = &graph[shape->child()];
  }
  return placed;
}

} // namespace sdfc
