#pragma once

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// Which copies of a repeat to visit.
struct Neighbourhood {
  enum class Visit : std::uint8_t {
    Nearest,      ///< The nearest copy decides alone.
    Spaced,       ///< The nearest copy, as the others are always above `level`.
    NearestFirst, ///< The nearest copy, and as for `Near` only where another can win.
    Search,       ///< The nearest copy, and then all whose boxes are nearer than its field.
    Near,         ///< Those that `copy` lets in.
  };
  Visit visit = Visit::Near;
  /// The middle of copy 0. For a radial repeat, x is its angle.
  Vec3 centre{0};
  BoundingVolume copy;
  /// Around the boxes of all copies.
  Box all;
  double level = 0;
  /// For a radial repeat: a copy's box starts `from` out along its angle, and reaches `aside` to either side.
  struct RadialExtent {
    double from, aside;
  };
  std::optional<RadialExtent> radial;
  /// For a radial repeat, where x is the distance from the axis and y the height.
  std::optional<BoundingVolume> profile;

  /// Whether a copy's field is a distance, so that no copy whose box is farther in a straight line can win.
  bool isEuclidean = false;

  /// How many times the shader spells out the copy.
  int writings() const { return visit == Visit::NearestFirst || visit == Visit::Search ? 2 : 1; }
};

std::optional<double> constantComponent(const Graph& graph, ExprId vector, int axis);

/// Whether a repeat has copies side by side along an axis.
bool repeatsAlong(const Graph& graph, const Shape& repeat, int axis);

/// How far the walls of a grid's cell are from the copy's box along an axis, or 0.
double clearanceAlong(const Graph& graph, const Shape& repeat, const Box& copy, int axis);

/// The copies to visit so that the repeat is right within `level` of zero.
Neighbourhood planNeighbourhood(Bounds& bounds, bool isOptimized, bool isLayered, ShapeId repeat,
                                double level, const std::optional<NarrowBand>& band);

/// How many copies an evaluation visits, on average.
double copiesVisited(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood);

/// Where a visited copy is evaluated, in its own space. It is empty where the neighbourhood is a close test
/// itself.
Box cellOf(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood);

} // namespace sdfc
