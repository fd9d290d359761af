#include "compiler/analysis/step_bound.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/rounding.hpp"

#include <fmt/format.h>

#include <set>

namespace sdfc {
namespace {

/// Fits a line over the slope as the region and the time span double, if it grows no faster than they do.
bool fitGrowth(const Scene& scene, ShapeId id, double radius, double seconds, StepBound& bound) {
  constexpr int doublings = 18;
  const auto slopeAt = [&](double times) {
    Bounds bounds(scene, {.time = {0, seconds * times}});
    return Slopes(bounds).of(id, bound.cap, Box::around(Vec3(radius * times))).value;
  };
  const double base = slopeAt(1);
  if (base == infinity || !(slopeAt(std::exp2(doublings)) <= 2.1 * slopeAt(std::exp2(doublings - 1))))
    return false;
  double rate = 0;
  for (int i = 0; i < doublings; ++i)
    rate = std::max(rate, (slopeAt(std::exp2(i + 1)) - base) / std::exp2(i));
  if (rate == infinity) return false;
  bound.slope = roundedUp(base);
  bound.perDistance = roundedUp(rate / radius);
  bound.perSecond = roundedUp(rate / seconds);
  return true;
}

/// As `Slopes::flattening`, by this frame's scales.
ExprId flatteningOf(Graph& graph, Slopes& slopes, ShapeId id) {
  const Shape& shape = graph[id];
  constexpr double mostNodes = 2000;
  if (slopes.flattening(id) == 1 || shape.nodes > mostNodes)
    return graph.constant(std::min(slopes.flattening(id), 1e4));
  std::set<ExprId> ofOperands;
  for (const ShapeId child : shape.children)
    if (slopes.flattening(child) > 1) ofOperands.insert(flatteningOf(graph, slopes, child));
  ExprId most = ofOperands.empty() ? graph.constant(1.0) : ofOperands.extract(ofOperands.begin()).value();
  for (const ExprId other : ofOperands) most = graph.apply(Op::Max, {most, other});
  const std::optional<ExprId> uneven = shape.op->unevenScale(graph, shape);
  if (!uneven) return most;
  const ExprId sizes = graph.apply(Op::Abs, {*uneven});
  const auto fold = [&](Op op) {
    return graph.apply(op, {graph.component(sizes, 0),
                            graph.apply(op, {graph.component(sizes, 1), graph.component(sizes, 2)})});
  };
  const ExprId least = graph.apply(Op::Max, {fold(Op::Min), graph.constant(1e-9)});
  return graph.apply(Op::Multiply, {most, graph.apply(Op::Divide, {fold(Op::Max), least})});
}

Problem unprovenSlope(const Graph& graph, const Slope& slope, ShapeId shape) {
  Span span = graph.origin(shape).span;
  const std::string_view name = graph[shape].name();
  if (!slope.culprit)
    return {span,
            fmt::format("cannot prove how steep this `{}` gets, so the march is cautious and may leave holes",
                        name),
            "keep its rate and the shape within limits"};
  if (graph.origin(*slope.culprit).span.file != Span::noFile) span = graph.origin(*slope.culprit).span;
  const Expr& culprit = graph[*slope.culprit];
  const Op op = culprit.op;
  return {span,
          fmt::format("cannot prove a slope through `{}`, so the march is cautious and may leave holes",
                      op == Op::Sample ? graph.samplers[culprit.index].name : opName(op)),
          name == "field" && (op == Op::Loop || op == Op::Foreign)
              ? "if the formula is a distance, or a fractal's estimate of one, write `field(..., slope=1)`; "
                "if that leaves holes, raise it"
              : fmt::format(
                    "give `{}` the most that its formula changes over a unit of distance, as in `slope=2`",
                    name)};
}

void warnOnce(std::vector<Problem>& warnings, Problem problem) {
  const auto isSame = [&](const Problem& other) {
    return other.span.file == problem.span.file && other.span.begin == problem.span.begin;
  };
  if (std::ranges::none_of(warnings, isSame)) warnings.push_back(std::move(problem));
}

} // namespace

std::optional<StepBound> boundSteps(Scene& scene, Bounds& bounds, Slopes& slopes, ShapeId id, double size,
                                    std::vector<Problem>& warnings) {
  if (!slopes.mayBeSteep(id) && slopes.flattening(id) == 1) return std::nullopt;
  const Box box = bounds.of(id);
  const bool isFlattened = slopes.flattening(id) > 1.2;
  StepBound bound{.box = box.empty() ? Box::everything() : roundedOutward(box), .cause = id};

  if (isFlattened) {
    bound.isVeryFlat = slopes.flattening(id) > 2;
    bound.flattening = flatteningOf(scene.graph, slopes, id);
    if (scene.graph[*bound.flattening].reads & reads::anyCell & ~scene.graph[id].reads)
      bound.flattening = scene.graph.constant(std::min(slopes.flattening(id), 1e4));
  }

  // Far from its surface a field may be much steeper than near it. Capping it then gives longer steps.
  const double cap = roundedUp(finiteSize(box) > 0 ? finiteSize(box) / 4 : size);
  const Slope nearby = slopes.of(id, cap), anywhere = slopes.of(id, infinity);
  const bool needsCap = anywhere.unproven || anywhere.value > 1.2 * nearby.value;
  const Slope& slope = needsCap ? nearby : anywhere;
  if (needsCap) bound.cap = cap;
  bound.slope = roundedUp(slope.guess);
  bound.cause = slope.unproven.value_or(slope.steepest.value_or(id));

  if (slope.unproven) {
    const bool moves = scene.graph[id].reads & reads::time;
    bound.proven = (moves && fitGrowth(scene, id, infinity, 1, bound)) ||
                   fitGrowth(scene, id, size / 2, infinity, bound) ||
                   (moves && fitGrowth(scene, id, size / 2, 1, bound));
    if (!bound.proven) warnOnce(warnings, unprovenSlope(scene.graph, slope, *slope.unproven));
  }
  const bool isSteep = bound.slope > 1 || slope.unproven || needsCap;
  if (isSteep && bound.proven == !slope.unproven) {
    const OuterSlope outer = slopes.outsideSteepParts(id, bound.cap);
    const bool isSmaller = !box.finite() || meanArea(overlap(outer.steepParts, box)) < 0.8 * meanArea(box);
    if (outer.steepParts.finite() && isSmaller && outer.value < 0.8 * bound.slope)
      bound.outer = {roundedUp(outer.value), roundedOutward(outer.steepParts)};
  }
  if (needsCap && !slope.unproven) {
    const double low = roundedUp(cap / 4), gentler = slopes.of(id, low).value;
    if (gentler < 0.85 * bound.slope) bound.inner = {roundedUp(gentler), low};
  }
  return isSteep || isFlattened ? std::optional(bound) : std::nullopt;
}

} // namespace sdfc
