#include "compiler/look/media.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/look/shape_proxies.hpp"

namespace sdfc {
namespace {

/// Intervals are tighter over small boxes, so the box with the highest bound is halved again and again.
double peakIn(ExprRanges& ranges, ExprId density, const Box& box) {
  constexpr int halvings = 200;
  std::multimap<double, Box> parts;
  const auto add = [&](const Box& part) {
    parts.emplace(std::fmin(ranges.of(density, part)[0].high, infinity), part);
  };
  add(box);
  for (int i = 0; i < halvings && box.finite(); ++i) {
    const Box worst = parts.extract(std::prev(parts.end())).mapped();
    const Vec3 half = worst.half();
    const int axis = half.x == maxOf(half) ? 0 : half.y == maxOf(half) ? 1 : 2;
    Box low = worst, high = worst;
    low.high[axis] = high.low[axis] = worst.centre()[axis];
    add(low);
    add(high);
  }
  return parts.rbegin()->first;
}

/// The least and the most that a number can be in this frame, for one that grows with time.
struct FrameRange {
  Formula low, high;
};

std::optional<FrameRange> rangeInFrame(const Formula& x, ExprRanges& ranges, const Box& box, int depth = 0) {
  constexpr int deepest = 12;
  if (x.readsOnly(frameInputs)) return FrameRange{x, x};
  if (const Interval all = ranges.of(x.id, box)[0]; all.magnitude() < infinity)
    return FrameRange{x.of(all.low), x.of(all.high)};
  std::vector<FrameRange> of;
  for (const ExprId arg : x->args) {
    const auto range = depth < deepest && isComponentwise(x->op)
                           ? rangeInFrame({*x.graph, arg}, ranges, box, depth + 1)
                           : std::nullopt;
    if (!range) return std::nullopt;
    of.push_back(*range);
  }
  // These are monotonic in each operand, so their extremes lie at the operands' own.
  const bool isMonotonic = (x->op >= Op::Add && x->op <= Op::Negate && x->op != Op::Divide) ||
                           (x->op == Op::Divide && of[1].low.id == of[1].high.id) || x->op == Op::Exp ||
                           x->op == Op::Exp2 || (x->op >= Op::Min && x->op <= Op::Mix);
  if (!isMonotonic) return std::nullopt;
  std::optional<FrameRange> range;
  for (unsigned corner = 0; corner < 1U << of.size(); ++corner) {
    std::vector<ExprId> args;
    for (std::size_t i = 0; i < of.size(); ++i) args.push_back((corner >> i & 1 ? of[i].high : of[i].low).id);
    const Formula value(*x.graph, x.graph->apply(x->op, args));
    range =
        range ? FrameRange{lesser(range->low, value), greater(range->high, value)} : FrameRange{value, value};
  }
  return range;
}

class MajorantFinder {
public:
  MajorantFinder(Graph& shapes, Bounds& proofs, const Formula& size)
      : graph(shapes), bounds(proofs), diagonal(size) {}

  /// Returns the cores, in the shape's own space.
  std::vector<Majorant::Core> visit(ShapeId id, double level) {
    const Shape& shape = graph[id];
    if (shape.is(ops::volume)) return ofVolume(shape, bounds.of(id, level));
    const double operandLevel = bounds.operandLevel(id, level);
    std::vector<Majorant::Core> cores;
    {
      const ExprRanges::CellScope cells(bounds.ranges, shape);
      for (const ShapeId child : shape.children)
        if (graph[child].painted) std::ranges::copy(visit(child, operandLevel), std::back_inserter(cores));
    }
    for (Majorant::Core& core : cores) core.box = roundedOutward(bounds.outward(shape, core.box));
    return cores;
  }

  Graph& graph;
  Bounds& bounds;
  Formula diagonal, base = diagonal.of(0);
  bool isProved = true;

private:
  std::vector<Majorant::Core> ofVolume(const Shape& volume, const Box& box) {
    // In steps across the volume. A bound that asks for more is most likely far too high.
    constexpr double fewSteps = 4, guessedSteps = 200, mostSteps = 2000;
    constexpr std::size_t mostCores = 8;
    const Formula density(graph, channelOf(volume, Channel::Density));
    if (box.empty()) return {};
    if (density.readsOnly(frameInputs)) {
      base = greater(base, density);
      return {};
    }
    double most = roundedUp(peakIn(bounds.ranges, density.id, box));
    if (most == infinity) {
      const auto range = rangeInFrame(density, bounds.ranges, box);
      isProved &= range.has_value();
      base = greater(base, range ? range->high : diagonal.of(guessedSteps) / diagonal);
      return {};
    }

    const auto sidesOf = [](const Box& part) { return glm::clamp(2.0 * part.half(), 1e-9, 1e6); };
    const double across = minOf(sidesOf(box));
    std::vector<Majorant::Core> cores;
    while (most * across > fewSteps && cores.size() < mostCores) {
      const double lower = roundedUp(most / 4);
      const Box core = overlap(box, bounds.ofFormula((lower - density).id, 0));
      if (!core.empty() && minOf(sidesOf(core) / sidesOf(box)) > 0.6) break;
      if (!core.empty()) cores.push_back({roundedOutward(core), most});
      most = lower;
    }
    const bool isAffordable = most * across <= mostSteps || across == 1e6;
    isProved &= isAffordable;
    base = greater(base, isAffordable ? diagonal.of(most) : lesser(diagonal.of(mostSteps) / diagonal, most));
    return cores;
  }
};

ShapeId withOwnSteps(Scene& scene, ShapeId id, const Formula& scale) {
  Graph& graph = scene.graph;
  Shape shape = graph[id];
  if (!shape.painted) return id;
  if (shape.is(ops::volume)) {
    const VolumeSize size = sizeOfVolume(scene, id);
    const Formula diagonal(graph, size.diagonal), thickness(graph, size.thickness);
    // As `strideFor` in light/volumes.glsl.
    shape.args[indexOf(Channel::Depth)] = (scale * clamped(thickness / 12, diagonal / 160, diagonal / 56)).id;
  } else {
    const Formula factor =
        shape.is(ops::scale) ? length(Formula(graph, shape.args[0]) * Vec3(1)) / std::sqrt(3) : scale.of(1);
    for (ShapeId& child : shape.children) child = withOwnSteps(scene, child, scale * factor);
  }
  const ShapeId changed = graph.add(std::move(shape));
  graph.annotate(changed, graph.origin(id));
  return changed;
}

} // namespace

ShapeId withOwnSteps(Scene& scene, ShapeId volume) {
  return withOwnSteps(scene, volume, {scene.graph, scene.graph.constant(1.0)});
}

VolumeSize sizeOfVolume(Scene& scene, ShapeId volume) {
  const std::vector<ProxyBody> bodies = proxiesOf(scene, volume, ProxyUse::Measuring);
  auto [diagonal, thickness] = measure(scene.graph, bodies);
  // What lies between planes.
  if (const double side = 2 * endlessThickness * minOf(Bounds(scene, {}).of(volume).half());
      diagonal.is(0) && side < infinity)
    diagonal = diagonal.of(endlessDiagonal * side), thickness = diagonal.of(side);
  return {diagonal.id, thickness.id,
          !Bounds(scene, {}).of(volume).finite() && std::ranges::any_of(bodies, [](const ProxyBody& body) {
            return body.extent != ProxyBody::Extent::Finite;
          })};
}

Majorant majorantOf(Scene& scene, Bounds& bounds, ShapeId volume, const VolumeSize& size) {
  Graph& graph = scene.graph;
  const Formula diagonal(graph, size.diagonal);
  Formula offset = diagonal.of(Vec3(0));
  for (; graph[volume].is(ops::translate); volume = graph[volume].child())
    offset = offset + Formula(graph, graph[volume].args[0]);
  MajorantFinder finder(graph, bounds, diagonal.is(0) ? diagonal.of(10) : greater(diagonal, 1e-9));
  std::vector<Majorant::Core> cores = finder.visit(volume, 0);
  return {finder.base.id, finder.isProved, std::move(cores), offset.id};
}

} // namespace sdfc
