#pragma once
// How fast a formula of the point can change.

#include "compiler/analysis/ranges.hpp"

namespace sdfc {

/// How steep the library's own noise is taken to be. What a formula does with it is proved either way.
enum class NoiseSlope : std::uint8_t {
  Worst,
  Usual, ///< `usualNoiseSlope`, and octaves add up as squares.
};

struct FormulaSlope {
  /// The most that the value moves over a unit of distance, leaving jumps aside. May be infinite.
  double slope = 0;
  /// The same over the parts of the domain where it is finite.
  double finiteSlope = 0;
  /// An operation that jumps or has no steepest point, if there is one.
  std::optional<ExprId> culprit;
};

FormulaSlope formulaSlope(const Graph& graph, ExprRanges& ranges, ExprId formula, const Box& points,
                          NoiseSlope noise = NoiseSlope::Worst);

/// The slope of a formula with no jumps, leaving out the points where it is above `level`.
/// The steepest part is halved `splits` times.
double slopeBelow(const Graph& graph, ExprRanges& ranges, ExprId formula, const Box& points, double level,
                  int splits);

} // namespace sdfc
