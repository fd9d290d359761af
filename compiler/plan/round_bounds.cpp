#include "compiler/plan/round_bounds.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"

#include <numbers>

namespace sdfc {
namespace {

// As `meanArea`.
double areaOfBall(double radius) { return std::numbers::pi * radius * radius; }
double areaOfPipe(double radius, double halfLength) {
  return std::numbers::pi * radius * (radius / 2 + halfLength);
}

/// A ray that crosses a bound for nothing takes about this many steps.
constexpr double idleSteps = 4;

} // namespace

double radiusWithin(Bounds& bounds, ShapeId id, int axis, double level, double fullLevel) {
  return std::max(bounds.radius(id, axis, level), bounds.radius(id, axis, fullLevel) - (fullLevel - level));
}

std::optional<RoundBound> roundBoundOf(Planner& planner, ShapeId id, double level, double fullLevel,
                                       const Box& box) {
  Graph& graph = planner.graph;
  const double stepCost = planner.flatCost(id), ofBox = meanArea(box);
  // A scene whose steps are cheap keeps to the one kind of test, and so to less code.
  if (!(ofBox < infinity) || planner.plan.shapes->cost < cost::worthBounding) return std::nullopt;
  while (isPaint(graph[id])) id = graph[id].child();
  const bool isMoved = graph[id].is(ops::translate) && isPerFrame(graph[graph[id].args[0]]);
  const ExprId centre = isMoved ? graph[id].args[0] : graph.constant(Vec3(0));
  const ShapeId still = isMoved ? graph[id].child() : id;

  std::optional<RoundBound> best;
  double leastCost = idleSteps * stepCost;
  for (const int axis : {noAxis, 0, 1, 2}) {
    const double radius = radiusWithin(planner.bounds, still, axis, level, fullLevel);
    const bool isPipe = axis != noAxis;
    const double share = (isPipe ? areaOfPipe(radius, box.half()[axis]) : areaOfBall(radius)) / ofBox;
    const double total = share * idleSteps * stepCost + (isPipe ? 2 * cost::rayBox : 0);
    if (!(total < leastCost)) continue;
    leastCost = total;
    best = {centre, roundedUp(radius), axis};
  }
  return best;
}

} // namespace sdfc
