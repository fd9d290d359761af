#include "compiler/shader/copies.hpp"

#include "compiler/plan/window.hpp"

#include <numbers>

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

/// A count is floored, and at least 1.
Term wholeCount(const Term& given) {
  const auto known = given.constant();
  return known ? std::max(std::floor(known->x), 1.0) : call("max", {call("floor", {given}), 1.0});
}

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
  if (repeat.level >= 0) site.cells[repeat.level] = copy;
}

/// A lower bound on the copies that the window leaves out.
Term beyondWindow(const Window& window, const Term& gap, const Site& site) {
  const bool isEndless = minOf(window.all.high - window.all.low) == infinity;
  const Term toAll = call("boxDistance", {site.point, window.all.low, window.all.high});
  return site.holdValue(site.surface(window.level + (isEndless ? gap : call("max", {gap, toAll}))));
}

void addCopy(ShapeWriter& writer, const PlanNode& node, const Site& site, const Term& total) {
  site.body->assign(total,
                    call(site.base ? "closest" : "min", {total, writer.value(*node.children[0], site)}));
}

Term nearestNumber(const Axis& axis) {
  Term number = call("round", {axis.along / axis.spacing});
  if (axis.last) number = call("clamp", {number, 0.0, axis.last});
  return axis.spacing.constant() ? number : choose(infix(axis.spacing, "==", 0.0), 0.0, number);
}

} // namespace

Term writeGridCopies(ShapeWriter& writer, const PlanNode& node, Site site) {
  const Window& window = *node.window;
  Body& body = *site.body;
  site.namePoint();
  const std::vector<Axis> axes = axesOf(writer, *node.shape, site);
  std::vector<Term> numbers, windows;
  if (window.single || axes.empty()) {
    std::ranges::transform(axes, std::back_inserter(numbers), nearestNumber);
    enterCopy(*node.shape, axes, numbers, site);
    return writer.value(*node.children[0], site);
  }
  Term gap;
  for (const Axis& axis : axes) {
    const Term& copies = windows.emplace_back(
        body.hold("copies", call("copiesNear", {axis.along, axis.spacing, window.copy.low[axis.index],
                                                window.copy.high[axis.index], axis.last ? 0.0 : -nothing(),
                                                axis.last ? axis.last : nothing()})));
    gap = gap ? call("min", {gap, copies[2]}) : copies[2];
  }
  Term total = beyondWindow(window, gap, site);
  const std::size_t mark = body.mark();
  for (const Term& copies : windows) numbers.push_back(copies[0] + body.openFor("i", 0.0, copies[1]));
  enterCopy(*node.shape, axes, numbers, site);
  addCopy(writer, node, site, total);
  for (std::size_t i = 0; i < windows.size(); ++i) body.close();
  body.release(mark);
  return total;
}

Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, Site site) {
  const Shape& repeat = *node.shape;
  const Window& window = *node.window;
  Body& body = *site.body;
  const Term p = site.namePoint(), count = body.named("count", wholeCount(writer.arguments(repeat, site)[0]));
  const bool isFlat = repeat.dimensions == 2;
  Term copies = call("vec2", {0.0, count}), total;
  if (window.angles) {
    const Term around = isFlat ? p.swizzle("xy") : call("vec2", {p[0], -p[2]});
    copies =
        body.hold("copies", call("copiesAround", {around, count, window.angles->low, window.angles->high}));
    total = beyondWindow(window, copies[2], site);
  } else {
    total = site.holdValue(site.surface(nothing()));
  }
  const std::size_t mark = body.mark();
  const Term number = copies[0] + body.openFor("i", 0.0, copies[1]);
  if (repeat.level >= 0)
    site.cells[repeat.level] = body.hold("cell", call("vec3", {call("modulo", {number, count}), 0.0, 0.0}));
  const Term angle = -2 * std::numbers::pi / count * number;
  site.point = body.hold("q", call(isFlat ? "rotateZ" : "rotateY", {p, angle}));
  site.normal = call(isFlat ? "rotateZ" : "rotateY", {site.normal, angle});
  addCopy(writer, node, site, total);
  body.close();
  body.release(mark);
  return total;
}

} // namespace sdfc
