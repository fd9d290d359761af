#include "compiler/shader/copies.hpp"

#include "compiler/plan/window.hpp"
#include "compiler/shader/fences.hpp"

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

std::vector<Axis> axesOf(ShapeWriter& writer, const Shape& repeat, Site& site) {
  const std::vector<Term> args = writer.arguments(repeat, site);
  std::vector<Axis> axes;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(writer.graph, repeat, i)) continue;
    Axis& axis = axes.emplace_back(Axis{i, args[0][i], {}, site.namePoint()[i]});
    if (constantComponent(writer.graph, repeat.args[1], i) == infinity) continue;
    axis.last = wholeCount(args[1][i]) - 1.0;
    axis.along = axis.along + 0.5 * axis.last * axis.spacing;
  }
  return axes;
}

/// Steps into the copy whose number on each of `axes` is in `numbers`.
void enterCopy(const Shape& repeat, const std::vector<Axis>& axes, const std::vector<Term>& numbers,
               Site& site) {
  std::vector<Term> cell(3, 0.0), point{site.point[0], site.point[1], site.point[2]};
  for (std::size_t i = 0; i < axes.size(); ++i) cell[axes[i].index] = numbers[i];
  const Term copy = site.body->hold("cell", call("vec3", cell));
  for (const Axis& axis : axes) point[axis.index] = axis.along - axis.spacing * copy[axis.index];
  site.point = site.body->named("q", call("vec3", point));
  site.enterCell(repeat.level, copy);
}

/// How far from a copy's box a step can need that copy.
Term marginOf(const Window& window) {
  if (!window.copy.need) return 0.0;
  return window.copy.envelope.growth * call("min", {neededLevel(*window.copy.need), window.level});
}

/// A lower bound on the copies that the window leaves out, whose boxes are at least `gap` away.
Term beyondWindow(const Window& window, Term gap, int dimensions, const Site& site) {
  if (minOf(window.all.high - window.all.low) < infinity)
    gap = call("max", {gap, leastWithin({window.all}, site.point, dimensions)});
  const Envelope& copy = window.copy.envelope;
  return gap / copy.growth + copy.level;
}

Term nearestNumber(const Axis& axis, const Window& window) {
  Term number = call("round", {(axis.along - window.centre[axis.index]) / axis.spacing});
  if (axis.last) number = call("clamp", {number, 0.0, axis.last});
  return axis.spacing.constant() ? number : choose(infix(axis.spacing, "==", 0.0), 0.0, number);
}

/// Visits every copy that the step can need.
Term writeCellsNear(ShapeWriter& writer, const PlanNode& node, const std::vector<Axis>& axes, Site site) {
  const Window& window = node.window.value();
  Body& body = *site.body;
  const Box& box = window.copy.envelope.box;
  const Term needed = body.named("margin", marginOf(window));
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
  Term total = site.holdValue(site.surface(beyondWindow(window, gap, node.shape->dimensions, site)));
  const std::size_t mark = body.mark();
  for (const Term& copies : windows) numbers.push_back(copies[0] + body.openFor("i", 0.0, copies[1]));
  enterCopy(*node.shape, axes, numbers, site);
  addCopy(writer, node, site, total);
  for (std::size_t i = 0; i < windows.size(); ++i) body.close();
  body.release(mark);
  return total;
}

Term writeNearestCell(ShapeWriter& writer, const PlanNode& node, const std::vector<Axis>& axes,
                      const Site& outside) {
  const Window& window = node.window.value();
  Body& body = *outside.body;
  Site site = outside;
  std::vector<Term> numbers;
  numbers.reserve(axes.size());
  for (const Axis& axis : axes) numbers.push_back(nearestNumber(axis, window));
  enterCopy(*node.shape, axes, numbers, site);
  if (window.visit == Window::Visit::Nearest || axes.empty() || site.base) return writer.operand(node, site);

  Term gap;
  for (const Axis& axis : axes) {
    const Box& box = window.copy.envelope.box;
    const double centre = window.centre[axis.index];
    const double half = std::max(box.high[axis.index] - centre, centre - box.low[axis.index]);
    const Term next = call("toNeighbour", {site.point[axis.index] - centre, axis.spacing}) - half;
    gap = gap ? call("min", {gap, next}) : next;
  }
  const Term others = body.hold("others", beyondWindow(window, gap, node.shape->dimensions, outside));
  Term total = site.holdValue(writer.operand(node, site));
  if (window.visit == Window::Visit::NearestFirst) {
    const std::size_t mark = body.mark();
    body.openIf(infix(others, "<", call("min", {total, neededLevel(window.copy.need.value())})));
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

void addCopy(ShapeWriter& writer, const PlanNode& node, const Site& site, const Term& total) {
  site.body->assign(total, call(site.base ? "closest" : "min", {total, writer.operand(node, site)}));
}

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, Site site) {
  const Window::Visit visit = node.window.value().visit;
  site.namePoint();
  const std::vector<Axis> axes = axesOf(writer, *node.shape, site);
  const bool looksAround =
      visit == Window::Visit::Near || (visit == Window::Visit::NearestFirst && site.base);
  return looksAround && !axes.empty() ? writeCellsNear(writer, node, axes, site)
                                      : writeNearestCell(writer, node, axes, site);
}

} // namespace sdfc
