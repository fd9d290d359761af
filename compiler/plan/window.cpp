#include "compiler/plan/window.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/plan/rounding.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {
namespace {

/// A window is never cut for a level further out than this many spacings.
constexpr double widestMargin = 12;

/// Whether the field, in every cell alike, is even along the repeated axes and never falls away from the
/// middle.
bool growsOutward(Bounds& bounds, const Shape& repeat, ShapeId id) {
  const Graph& graph = bounds.graph;
  const Shape& shape = graph[id];
  if (shape.nodes > 64) return false;
  const auto differsByCell = [&](ExprId arg) {
    return repeat.level >= 0 && graph[arg].reads & reads::cell(repeat.level);
  };
  if (!isPaint(shape) && std::ranges::any_of(shape.args, differsByCell)) return false;
  if (shape.primitive) return shape.primitive->growsOutward;
  if (shape.is(ops::translate)) {
    for (int i = 0; i < 3; ++i)
      if (repeatsAlong(graph, repeat, i) && bounds.ranges.of(shape.args[0])[i].magnitude() > 0) return false;
  } else if (!shape.op->keepsGrowth) {
    return false;
  }
  return std::ranges::all_of(shape.children,
                             [&](ShapeId child) { return growsOutward(bounds, repeat, child); });
}

std::optional<Interval> anglesOf(const Box& box, int dimensions) {
  const Range range(box);
  const Interval u = range[0], v = dimensions == 2 ? range[1] : -range[2];
  if ((u.contains(0) && v.contains(0)) || std::max(u.magnitude(), v.magnitude()) == infinity)
    return std::nullopt;
  // Measured from the opposite side where the box straddles the cut in atan.
  const Interval angles = u.high < 0 ? applyInterval(Op::Atan2, -v, -u) + Interval::at(std::numbers::pi)
                                     : applyInterval(Op::Atan2, v, u);
  return Interval{std::floor(angles.low * 1000 - 0.1) / 1000, std::ceil(angles.high * 1000 + 0.1) / 1000};
}

double gridLevel(Bounds& bounds, ShapeId id, const Box& solid, double level) {
  const Shape& repeat = bounds.graph[id];
  const Range spacing = bounds.ranges.of(repeat.args[0]), counts = bounds.ranges.of(repeat.args[1]);
  double tightest = infinity, copies = 1;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(bounds.graph, repeat, i)) continue;
    tightest = std::min(tightest, spacing[i].magnitude());
    copies *= counts[i].high;
    if (counts[i].high == infinity && !solid.empty() && solid.high[i] - solid.low[i] == infinity)
      throw CompileError(
          bounds.graph.origin(id).span,
          fmt::format("this repeats, without end, a shape that has no bounds along {}", "xyz"[i]),
          "set that spacing to 0, give a `count`, or keep the shape and its motion within limits");
  }
  if (tightest == infinity) tightest = 0;
  if (level == infinity && copies > 64) return 2 * tightest + finiteSize(solid);
  // A step near the window's edge is as short as the level, so the level is not left tiny.
  return std::max(copies > 64 ? std::min(level, widestMargin * tightest) : level, tightest / 8);
}

} // namespace

std::optional<double> constantComponent(const Graph& graph, ExprId id, int axis) {
  const Expr& vector = graph[id];
  if (vector.op == Op::Vector && vector.args.size() == 3)
    return constantComponent(graph, vector.args[axis], 0);
  return vector.op == Op::Constant ? std::optional(vector.value[axis]) : std::nullopt;
}

bool repeatsAlong(const Graph& graph, const Shape& repeat, int axis) {
  return axis < repeat.dimensions && constantComponent(graph, repeat.args[0], axis) != 0 &&
         constantComponent(graph, repeat.args[1], axis) != 1;
}

Window planWindow(Bounds& bounds, ShapeId id, double level) {
  const Shape& repeat = bounds.graph[id];
  const bool isRadial = repeat.is(ops::repeatRadial);
  if (!isRadial && growsOutward(bounds, repeat, repeat.child())) return {.single = true, .level = level};
  const auto copyAt = [&](double at) {
    const ExprRanges::CellScope cells(bounds.ranges, repeat);
    return bounds.of(repeat.child(), at);
  };
  const Box solid = copyAt(0);
  Window window;
  window.level =
      roundedUp(isRadial ? std::max(level, finiteSize(solid) / 8) : gridLevel(bounds, id, solid, level));
  window.copy = roundedOutward(copyAt(window.level));
  if (window.copy.empty()) window.copy = Box::around(Vec3(0));
  window.all = roundedOutward(bounds.outward(repeat, window.copy));
  if (isRadial) window.angles = anglesOf(window.copy, repeat.dimensions);
  return window;
}

double copiesVisited(Bounds& bounds, const Shape& repeat, const Window& window) {
  constexpr double mostAlongAnAxis = 64;
  if (window.single) return 1;
  const Range counts = bounds.ranges.of(repeat.args.back());
  if (repeat.is(ops::repeatRadial)) {
    const double share =
        window.angles ? (window.angles->high - window.angles->low) / (2 * std::numbers::pi) : 1;
    return std::clamp(share * counts[0].high, 1.0, mostAlongAnAxis);
  }
  double copies = 1;
  for (int i = 0; i < 3; ++i)
    if (repeatsAlong(bounds.graph, repeat, i)) {
      const double across =
          (window.copy.high[i] - window.copy.low[i]) / bounds.ranges.of(repeat.args[0])[i].magnitude();
      copies *= std::fmax(std::fmin(across, std::min(counts[i].high, mostAlongAnAxis)), 1);
    }
  return copies;
}

} // namespace sdfc
