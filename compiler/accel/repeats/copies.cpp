#include "compiler/accel/repeats/copies.hpp"

#include "compiler/accel/accelerators.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/bounding_volumes.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// One axis of a grid repeat.
struct Axis {
  int index;
  Term spacing;
  /// The number of the last copy. It is unset if there is no end.
  Term last;
  /// The point's coordinate, measured from copy 0.
  Term along;
};

std::vector<Axis> axesOf(ShapeWriter& writer, const Shape& repeat, Scope& scope) {
  const std::vector<Term> args = writer.arguments(repeat, scope);
  std::vector<Axis> axes;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(writer.graph, repeat, i)) continue;
    Axis& axis = axes.emplace_back(Axis{i, args[0][i], {}, scope.namePoint()[i]});
    if (constantComponent(writer.graph, repeat.args[1], i) == infinity) continue;
    axis.last = wholeCount(args[1][i]) - 1.0;
    axis.along = axis.along + 0.5 * axis.last * axis.spacing;
  }
  return axes;
}

/// Steps into the copy whose number on each of `axes` is in `numbers`.
void enterCopy(const Shape& repeat, const std::vector<Axis>& axes, const std::vector<Term>& numbers,
               Scope& scope) {
  std::vector<Term> cell(3, 0.0), point{scope.point[0], scope.point[1], scope.point[2]};
  for (std::size_t i = 0; i < axes.size(); ++i) cell[axes[i].index] = numbers[i];
  const Term copy = scope.body->hold("cell", call("vec3", cell));
  for (const Axis& axis : axes) point[axis.index] = axis.along - axis.spacing * copy[axis.index];
  scope.point = scope.body->named("q", call("vec3", point));
  scope.enterCell(repeat.level, copy);
}

/// How far from a copy's box a step can need that copy.
Term marginOf(const Neighbourhood& neighbourhood) {
  if (!neighbourhood.copy.band) return 0.0;
  return neighbourhood.copy.levelSet.growth *
         call("min", {edgeOf(*neighbourhood.copy.band), neighbourhood.level});
}

/// A lower bound on the copies that the neighbourhood leaves out, whose boxes are at least `gap` away.
Term beyondNeighbourhood(const Neighbourhood& neighbourhood, Term gap, int dimensions, const Scope& scope) {
  if (minOf(neighbourhood.all.high - neighbourhood.all.low) < infinity)
    gap = call("max", {gap, leastWithin({neighbourhood.all}, scope.point, dimensions)});
  const LevelSetBox& copy = neighbourhood.copy.levelSet;
  return gap / copy.growth + copy.level;
}

Term nearestNumber(const Axis& axis, const Neighbourhood& neighbourhood) {
  Term number = call("round", {(axis.along - neighbourhood.centre[axis.index]) / axis.spacing});
  if (axis.last) number = call("clamp", {number, 0.0, axis.last});
  return axis.spacing.constant() ? number : choose(infix(axis.spacing, "==", 0.0), 0.0, number);
}

/// Visits every copy that the step can need.
Term writeCellsNear(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                    const std::vector<Axis>& axes, Scope scope) {
  Body& body = *scope.body;
  const Box& box = neighbourhood.copy.levelSet.box;
  const Term needed = body.named("margin", marginOf(neighbourhood));
  std::vector<Term> numbers, windows;
  Term gap;
  for (const Axis& axis : axes) {
    // The point's own cell is always visited, since its copy gives longer steps than its box.
    const double clearance = clearanceAlong(writer.graph, *node.shape, box, axis.index);
    const Term margin = clearance > 0 ? call("max", {needed, clearance}) : needed;
    const Term& copies = windows.emplace_back(
        body.hold("copies", call("copiesNear",
                                 {axis.along, axis.spacing, box.low[axis.index], box.high[axis.index], margin,
                                  axis.last ? 0.0 : -nothing(), axis.last ? axis.last : nothing()})));
    gap = gap ? call("min", {gap, copies[2]}) : copies[2];
  }
  Term total =
      scope.holdValue(scope.unseen(beyondNeighbourhood(neighbourhood, gap, node.shape->dimensions, scope)));
  const std::size_t mark = body.mark();
  for (const Term& copies : windows) numbers.push_back(copies[0] + body.openFor("i", 0.0, copies[1]));
  enterCopy(*node.shape, axes, numbers, scope);
  addCopy(writer, node, scope, total);
  for (std::size_t i = 0; i < windows.size(); ++i) body.close();
  body.release(mark);
  return total;
}

/// Lowers `total`, the nearest copy's, by all those that could beat it.
void writeSearch(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                 const std::vector<Axis>& axes, Scope scope, const Term& total) {
  Body& body = *scope.body;
  const LevelSetBox& copy = neighbourhood.copy.levelSet;
  const std::size_t mark = body.mark();
  const Term reach = copy.growth * call("max", {scope.distanceOf(total), 0.0});
  const Term margins = body.hold("margins", neighbourhood.isEuclidean
                                                ? call("marginsWithin", {scope.point, neighbourhood.all.low,
                                                                         neighbourhood.all.high, reach})
                                                : call("vec3", {reach}));
  std::vector<Term> numbers, runs;
  runs.reserve(axes.size());
  for (const Axis& axis : axes)
    runs.push_back(body.hold(
        "copies", call("copiesAbout", {axis.along, axis.spacing, copy.box.low[axis.index],
                                       copy.box.high[axis.index], margins[axis.index],
                                       axis.last ? 0.0 : -nothing(), axis.last ? axis.last : nothing()})));
  numbers.reserve(runs.size());
  for (const Term& run : runs) numbers.push_back(run[0] + body.openFor("i", 0.0, run[1]));
  enterCopy(*node.shape, axes, numbers, scope);
  addCopy(writer, node, scope, total);
  for (std::size_t i = 0; i < runs.size(); ++i) body.close();
  body.release(mark);
}

Term writeNearestCell(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                      const std::vector<Axis>& axes, const Scope& outside) {
  Body& body = *outside.body;
  Scope scope = outside;
  std::vector<Term> numbers;
  numbers.reserve(axes.size());
  for (const Axis& axis : axes) numbers.push_back(nearestNumber(axis, neighbourhood));
  enterCopy(*node.shape, axes, numbers, scope);
  if (neighbourhood.visit == Neighbourhood::Visit::Search) {
    Term total = scope.holdValue(writer.operand(node, scope));
    writeSearch(writer, node, neighbourhood, axes, outside, total);
    return total;
  }
  if (neighbourhood.visit == Neighbourhood::Visit::Nearest || axes.empty() || scope.base)
    return writer.operand(node, scope);

  Term gap;
  for (const Axis& axis : axes) {
    const Box& box = neighbourhood.copy.levelSet.box;
    const double centre = neighbourhood.centre[axis.index];
    const double half = std::max(box.high[axis.index] - centre, centre - box.low[axis.index]);
    const Term next = call("toNeighbour", {scope.point[axis.index] - centre, axis.spacing}) - half;
    gap = gap ? call("min", {gap, next}) : next;
  }
  const Term others =
      body.hold("others", beyondNeighbourhood(neighbourhood, gap, node.shape->dimensions, outside));
  Term total = scope.holdValue(writer.operand(node, scope));
  if (neighbourhood.visit == Neighbourhood::Visit::NearestFirst) {
    const std::size_t mark = body.mark();
    body.openIf(infix(others, "<", call("min", {total, edgeOf(neighbourhood.copy.band.value())})));
    body.assign(others, writeCellsNear(writer, node, neighbourhood, axes, outside));
    body.close();
    body.release(mark);
  }
  body.assign(total, call("min", {total, others}));
  return total;
}

struct Copies final : Acceleration {
  explicit Copies(const Neighbourhood& visited) : neighbourhood(visited) {}

  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    return (node.shape->is(ops::repeat) ? writeGridCopies : writeRingCopies)(writer, node, neighbourhood,
                                                                             std::move(scope));
  }
  int writings() const override { return neighbourhood.writings(); }
  std::string summary(const PlanNode&) const override {
    using Visit = Neighbourhood::Visit;
    return neighbourhood.visit == Visit::Nearest || neighbourhood.visit == Visit::Spaced
               ? ", the nearest copy"
           : neighbourhood.visit == Visit::Search
               ? ", every copy that could win"
               : fmt::format(", copies within {:.4g}", neighbourhood.level);
  }

  Neighbourhood neighbourhood;
};

} // namespace

bool planCopies(Planner& planner, PlanNode& node, Request request) {
  const Shape& repeat = *node.shape;
  if (!isRepeat(repeat)) return false;
  Bounds& bounds = planner.bounds;
  // In a 2D picture, every painted copy that holds the point is drawn, in order.
  const bool isLayered = planner.plan.look.flat && repeat.painted;
  const Neighbourhood visited =
      planNeighbourhood(bounds, planner.options.optimize, isLayered, node.id, request.level, request.band);
  node.acceleration = std::make_shared<Copies>(visited);
  node.visits = copiesVisited(bounds, repeat, visited);
  // Rings overlap near their axes, where a step may need every copy.
  if (visited.visit == Neighbourhood::Visit::Near || visited.visit == Neighbourhood::Visit::Search)
    node.mostVisits = repeat.is(ops::repeatRadial) ? bounds.ranges.of(repeat.args[0])[0].high : node.visits;

  // Such a neighbourhood bounds the copies that it leaves out by their distance, however steep they are.
  const bool handsOn = request.band && (visited.visit == Neighbourhood::Visit::Nearest || visited.copy.band);
  if (!handsOn) planner.planSteps(node, request);
  request.level = visited.level;
  planner.planOperands(node, request, cellOf(bounds, repeat, visited));
  if (visited.profile) node.cost = cost::guard + node.cost / 2;
  return true;
}

Term wholeCount(const Term& given) {
  const auto known = given.constant();
  return known ? std::max(std::floor(known->x), 1.0) : call("max", {call("floor", {given}), 1.0});
}

void addCopy(ShapeWriter& writer, const PlanNode& node, const Scope& scope, const Term& total) {
  const Term copy = writer.operand(node, scope);
  scope.body->assign(total, scope.base && writer.plan.look.flat
                                ? call("drawnOver", {total, copy, scope.eye})
                                : call(scope.base ? "closest" : "min", {total, copy}));
}

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                     Scope scope) {
  const Neighbourhood::Visit visit = neighbourhood.visit;
  scope.namePoint();
  const std::vector<Axis> axes = axesOf(writer, *node.shape, scope);
  const bool looksAround =
      visit == Neighbourhood::Visit::Near || (visit == Neighbourhood::Visit::NearestFirst && scope.base);
  return looksAround && !axes.empty() ? writeCellsNear(writer, node, neighbourhood, axes, scope)
                                      : writeNearestCell(writer, node, neighbourhood, axes, scope);
}

} // namespace sdfc
