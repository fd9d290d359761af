#pragma once
// Shapes that stand still, measured while compiling.

#include "compiler/cpu/field.hpp"
#include "compiler/library/call.hpp"
#include "compiler/outline/trace.hpp"

namespace sdfc {

ShapeId withoutPaint(Graph& graph, ShapeId id);
/// The solid of one shape, with the paint that another has at the same points.
ShapeId dressedAs(Call& call, ShapeId solid, ShapeId look);

/// Without its paint, and with the params that it reads folded in. Nothing if it changes in any other way.
std::optional<ShapeId> stillShape(Call& call, ShapeId id);

/// Of a finite 2D shape, at the start: where its field has that level.
std::vector<Polyline> outlineOf(Call& call, ShapeId id, double level = 0);
/// What lies inside, with a field that is the distance.
ShapeId shapeInside(Call& call, const std::string& key,
                    const std::function<std::vector<Polyline>()>& outline);

/// The farthest points of a finite shape, at the start.
class Support {
public:
  Support(Call& asking, ShapeId measured);

  /// Nothing if the shape is empty.
  std::optional<Vec3> farthest(Vec3 way);

private:
  std::optional<Vec3> seenFromAfar(Vec3 way);
  void findPoints();

  Call& call;
  ShapeId id;
  FieldEvaluator cpu;
  Box box;
  /// Of its surface, unless its field is a distance.
  std::optional<std::vector<Vec3>> points;
};

} // namespace sdfc
