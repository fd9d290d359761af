#include "compiler/shader/copies.hpp"

#include "compiler/plan/window.hpp"
#include "compiler/shader/bounding_volumes.hpp"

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
Term writeCellsNear(ShapeWriter& writer, const PlanNode& node, const std::vector<Axis>& axes, Scope scope) {
  const Neighbourhood& neighbourhood = node.neighbourhood.value();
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
      scope.holdValue(scope.surface(beyondNeighbourhood(neighbourhood, gap, node.shape->dimensions, scope)));
  const std::size_t mark = body.mark();
  for (const Term& copies : windows) numbers.push_back(copies[0] + body.openFor("i", 0.0, copies[1]));
  enterCopy(*node.shape, axes, numbers, scope);
  addCopy(writer, node, scope, total);
  for (std::size_t i = 0; i < windows.size(); ++i) body.close();
  body.release(mark);
  return total;
}

Term writeNearestCell(ShapeWriter& writer, const PlanNode& node, const std::vector<Axis>& axes,
                      const Scope& outside) {
  const Neighbourhood& neighbourhood = node.neighbourhood.value();
  Body& body = *outside.body;
  Scope scope = outside;
  std::vector<Term> numbers;
  numbers.reserve(axes.size());
  for (const Axis& axis : axes) numbers.push_back(nearestNumber(axis, neighbourhood));
  enterCopy(*node.shape, axes, numbers, scope);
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
    body.assign(others, writeCellsNear(writer, node, axes, outside));
    body.close();
    body.release(mark);
  }
  body.assign(total, call("min", {total, others}));
  return total;
}

} // namespace

Term wholeCount(const Term& given) {
  const auto known = given.constant();
  return known ? std::max(std::floor(known->x), 1.0) : call("max", {call("floor", {given}), 1.0});
}

void addCopy(ShapeWriter& writer, const PlanNode& node, const Scope& scope, const Term& total) {
  scope.body->assign(total, call(scope.base ? "closest" : "min", {total, writer.operand(node, scope)}));
}

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, Scope scope) {
  const Neighbourhood::Visit visit = node.neighbourhood.value().visit;
  scope.namePoint();
  const std::vector<Axis> axes = axesOf(writer, *node.shape, scope);
  const bool looksAround =
      visit == Neighbourhood::Visit::Near || (visit == Neighbourhood::Visit::NearestFirst && scope.base);
  return looksAround && !axes.empty() ? writeCellsNear(writer, node, axes, scope)
                                      : writeNearestCell(writer, node, axes, scope);
}

} // namespace sdfc
