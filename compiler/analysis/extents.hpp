#pragma once
// How far a solid reaches, as a formula of time and the params. A box for all time cannot tell that two
// moving faces are flush.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

struct Coordinate {
  enum class Kind : std::uint8_t {
    Linear,    ///< Along `axis`, from the origin of space.
    Radial,    ///< From the line along `axis` through `centre`.
    Spherical, ///< From `centre`.
  };
  Kind kind = Kind::Linear;
  Vec3 axis{0}, centre{0};
};

/// A coordinate on the far side of an operator. The near side's is `scale` times that, plus `shift`.
struct CarriedCoordinate {
  Coordinate coordinate;
  double scale;
  ExprId shift;
};

class Extents {
public:
  Extents(Graph& formulas, Bounds& shapeBounds) : graph(formulas), bounds(shapeBounds) {}

  /// At least the coordinate of each point of `region` where the field is at most `level`.
  std::optional<ExprId> of(ShapeId id, const Coordinate& coordinate, const Box& region, ExprId level);

  /// Across an operator that moves points, into its operand's space or out of it.
  std::optional<CarriedCoordinate> carried(const Shape& shape, const Coordinate& coordinate, bool isInward);
  ExprId before(const CarriedCoordinate& carried, ExprId beyond) {
    return sum(product(beyond, carried.scale), carried.shift);
  }

  ExprId sum(ExprId a, ExprId b);
  ExprId difference(ExprId a, ExprId b) { return sum(a, graph.apply(Op::Negate, {b})); }
  ExprId product(ExprId a, double b) { return graph.apply(Op::Multiply, {a, graph.constant(b)}); }
  /// A primitive's, from the argument that sets it.
  std::optional<ExprId> halfExtent(const Shape& shape, int axis);

private:
  std::optional<ExprId> byRule(ShapeId id, const Coordinate& coordinate, const Box& region, ExprId level);
  std::optional<ExprId> acrossRing(const Shape& ring, const Coordinate& coordinate, ExprId level);
  std::optional<ExprId> ofPrimitive(ShapeId id, const Coordinate& coordinate);
  std::optional<ExprId> ofCombination(const Shape& shape, const Coordinate& coordinate, const Box& region,
                                      ExprId level);
  double highest(ExprId id) { return bounds.ranges.of(id)[0].high; }

  Graph& graph;
  Bounds& bounds;
};

} // namespace sdfc
