#include "compiler/analysis/bounds.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/preimage.hpp"

namespace sdfc {
namespace {

/// The least x, to a few digits, from which on `holds`, or infinity. What holds for one x holds for all
/// above. `known` is an earlier result, which most often stands.
template <class Test>
double threshold(const Test& holds, double known) {
  // Searching on a stretched scale finds tiny and huge shapes alike.
  constexpr double unit = 1e-6, finest = 1.0 / 256;
  const auto place = [](double u) { return unit * std::sinh(u); };
  double low = -32, high = 32;
  if (known < infinity ? !holds(place(std::asinh(known / unit) - finest)) : !holds(place(high))) return known;
  while (high - low > finest) {
    const double middle = (low + high) / 2;
    (holds(place(middle)) ? high : low) = middle;
  }
  return place(high);
}

} // namespace

bool isDistance(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.primitive) return shape.primitive->isExact;
  return shape.nodes < 200 && shape.op->effect == Operator::Effect::Keeps &&
         std::ranges::all_of(shape.children, [&](ShapeId child) { return isDistance(graph, child); });
}

Box Bounds::of(ShapeId id, double level) {
  const Shape& shape = graph[id];
  level = std::max(level, 0.0);
  if (shape.is(ops::empty)) return {};
  // Short chains with no formula to search are quicker to work out again than to look up.
  if (shape.nodes <= 4 && shape.primitives > 0 && shape.op->effect != Operator::Effect::Steepens)
    return compute(shape, level);
  std::map<double, Box>& levels = known[{id, ranges.context(shape.reads)}];
  // Each link of a long chain of blends asks at a level of its own. A box for a higher one holds too, and
  // keeps the work in step with the length.
  constexpr std::uint32_t longChain = 64;
  const double highest = shape.depth > longChain ? 1.25 * level : level;
  if (const auto found = levels.lower_bound(level); found != levels.end() && found->first <= highest)
    return found->second;
  const Box box = compute(shape, level);
  return levels[level] = box;
}

Box Bounds::compute(const Shape& shape, double level) {
  Box box = level < infinity ? shape.op->bounds({*this, shape}, level) : Box::everything();
  for (int axis = 0; axis < 3 && fit == Fit::Close && shape.op->sweeps && level < infinity; ++axis) {
    Vec3 half(shape.op->radius({*this, shape}, axis, level));
    half[axis] = infinity;
    box = overlap(box, Box::around(half));
  }
  // Turning a box that has grown would count that growth up to three times over.
  const bool turns = shape.is(ops::rotate) || shape.is(ops::orient);
  if (fit == Fit::Close && turns && level > 0 && level < infinity && isDistance(graph, shape.child()))
    if (const Box solid = compute(shape, 0); !solid.empty()) box = overlap(box, solid.grown(level));
  return shape.dimensions == 2 ? flatBox(box) : box;
}

Interval Bounds::field(ShapeId id, const OrientedBox& region) {
  constexpr int mostVisits = 20'000;
  const Shape& shape = graph[id];
  if (shape.is(ops::empty) || region.box.empty()) return Interval::at(infinity);
  if (openFields == 0) visitsLeft = mostVisits;

  ++openFields;
  Interval values = --visitsLeft > 0 ? shape.op->range({*this, shape}, region) : Interval::all();
  --openFields;
  if (values.low > 0) return values;

  const Box solid = of(id), points = shape.dimensions == 2 ? flatBox(region.bounds()) : region.bounds();
  const double gap = solid.empty() ? 1 : maxOf(glm::max(solid.low - points.high, points.low - solid.high));
  if (!(gap > 0)) return values;
  values.low = std::numeric_limits<double>::min();
  // Few distinct levels keep the memo of boxes small.
  for (double level = std::exp2(std::floor(4 * std::log2(std::min(gap, 1e12))) / 4);
       level > std::max(gap / 64, values.low); level /= 2)
    if (overlap(of(id, level), points).empty()) values.low = level;
  return {values.low, std::max(values.low, values.high)};
}

double Bounds::radius(ShapeId id, int axis, double level) {
  const Shape& shape = graph[id];
  level = std::max(level, 0.0);
  const Box box = of(id, level);
  if (box.empty()) return 0;
  if (level == infinity) return level;
  const std::tuple key{id, ranges.context(shape.reads), axis, level};
  if (const auto found = knownRadii.find(key); found != knownRadii.end()) return found->second;
  return knownRadii[key] = std::fmin(reachFrom(box, axis), shape.op->radius({*this, shape}, axis, level));
}

Box Bounds::beforeShift(ExprId shift, const Box& target) {
  const Box quick = shiftedBox(target, negatedBox(ranges.of(shift).box()));
  if (fit == Fit::Quick || !target.finite() || searchesLeft == 0) return quick;
  const bool isClose = quick.finite() && maxOf(quick.half() - target.half()) < 0.1 * maxOf(target.half());
  if (isClose) return quick;
  --searchesLeft;
  return preimageOf(target, quick, [&](const Box& points) { return ranges.of(shift, points).box(); });
}

Box Bounds::ofFormula(ExprId formula, double level) {
  Box box = Box::everything();
  // The first six sides may let the rest come closer.
  for (int side = 0; side < 12 && !box.empty(); ++side) {
    const int axis = side % 3;
    const bool isHigh = side % 6 < 3;
    const double edge = threshold(
        [&](double x) {
          Box beyond = box;
          (isHigh ? beyond.low : beyond.high)[axis] = isHigh ? x : -x;
          return beyond.empty() || ranges.of(formula, beyond)[0].low > level;
        },
        isHigh ? box.high[axis] : -box.low[axis]);
    if (isHigh)
      box.high[axis] = std::min(box.high[axis], edge);
    else
      box.low[axis] = std::max(box.low[axis], -edge);
  }
  return box.empty() ? Box{} : box;
}

double Bounds::blendDepth(const Shape& blend) {
  const double k = ranges.of(blend.args[0])[0].high;
  if (k <= 0 || k == infinity) return std::max(k, 0.0);
  if (blend.blend == Blend::Stairs) return k;
  // Each formula rises with its operands, so equal operands are the worst case.
  double lowest = 0;
  for (std::size_t i = 1; i < blend.children.size(); ++i) lowest = smoothMin(blend.blend, lowest, 0, k, 1);
  return -lowest;
}

double Bounds::blendWidth(const Shape& blend) {
  const double widths = blend.blend == Blend::Exp ? 12 : blend.blend == Blend::Root ? 256 : 1;
  return widths * std::max(ranges.of(blend.args[0])[0].high, 0.0);
}

double Bounds::operandLevel(ShapeId id, double level) {
  return graph[id].op->operandLevel({*this, graph[id]}, level);
}

Box Bounds::outward(const Shape& shape, const Box& inner) {
  return inner.empty() ? inner : shape.op->outward({*this, shape}, inner);
}

Box Bounds::inward(const Shape& shape, const Box& outer) {
  return outer.empty() ? outer : shape.op->inward({*this, shape}, outer);
}

} // namespace sdfc
