#include "compiler/look/buried.hpp"

#include "compiler/analysis/bounds.hpp"
#include "compiler/passes/parts.hpp"

#include <numbers>
#include <set>

namespace sdfc {
namespace {

/// What the first sine or cosine of time in a formula is taken of.
std::optional<ExprId> phaseIn(const Graph& graph, ExprId id, int depth = 0) {
  const Expr& expr = graph[id];
  if (!(expr.reads & (reads::time | reads::input | reads::param)) || depth > 8) return std::nullopt;
  if ((expr.op == Op::Sin || expr.op == Op::Cos) && expr.width == 1) return expr.args[0];
  if (expr.op == Op::Turn && graph[expr.args[2]].reads != 0) return expr.args[2];
  for (const ExprId arg : expr.args)
    if (const auto phase = phaseIn(graph, arg, depth + 1)) return phase;
  return std::nullopt;
}

/// Whether a formula reads the phase only through its sines, cosines and turns.
bool repeatsWith(const Graph& graph, ExprId id, ExprId phase, std::set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (id == phase) return false;
  if (!seen.insert(id).second) return true;
  const bool isWave = expr.op == Op::Sin || expr.op == Op::Cos;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const bool isPhase = expr.args[i] == phase && (isWave || (expr.op == Op::Turn && i == 2));
    if (!isPhase && !repeatsWith(graph, expr.args[i], phase, seen)) return false;
  }
  return true;
}

/// Boxes that between them hold a moving point. One box around an orbit would hold what it circles.
std::vector<Box> boxesAlong(const Scene& scene, ExprId place) {
  constexpr int slices = 24;
  const std::optional<ExprId> phase = phaseIn(scene.graph, place);
  std::set<ExprId> seen;
  if (!phase || !repeatsWith(scene.graph, place, *phase, seen))
    return {ExprRanges(scene, {}).of(place).box()};
  std::vector<Box> boxes;
  for (int i = 0; i < slices; ++i) {
    ExprRanges ranges(scene, {});
    ranges.assume(*phase, Range(Interval{1.0 * i, i + 1.0} * Interval::at(2 * std::numbers::pi / slices)));
    boxes.push_back(ranges.of(place).box());
  }
  return boxes;
}

bool isOutside(Bounds& bounds, ShapeId solid, const OrientedBox& region, int splits) {
  const Interval field = bounds.field(solid, region);
  if (field.low > 0 || field.high <= 0 || splits == 0 || !region.box.finite() ||
      maxOf(region.box.half()) == 0)
    return field.low > 0;
  return std::ranges::all_of(
      region.halves(), [&](const OrientedBox& half) { return isOutside(bounds, solid, half, splits - 1); });
}

/// With the params as they are set. A shape or a place that moves may only be passing through.
bool staysInside(const Scene& scene, ShapeId solid, ExprId place) {
  Bounds bounds(scene, {.settings = Instant{}});
  return !scene.graph[solid].isForeign && bounds.field(solid, {bounds.ranges.of(place).box()}).high < 0;
}

} // namespace

Burial checkCamera(Scene& scene, const Look& look, std::vector<Problem>& warnings) {
  Graph& graph = scene.graph;
  const Parts parts = takeApart(
      graph, scene.root, [&](const Shape& material) { return sets(graph, material, Channel::Transmission); });
  Bounds bounds(scene, {}, Bounds::Fit::Close);
  const std::vector<Box> places = boxesAlong(scene, look.position);
  const auto isEverIn = [&](ShapeId solid) {
    return !std::ranges::all_of(
        places, [&](const Box& box) { return isOutside(bounds, solid, {box}, places.size() > 1 ? 2 : 6); });
  };
  const Burial burial{isEverIn(parts.rest), !parts.chosen.empty() && isEverIn(unionOf(graph, parts.chosen))};
  if (burial.inSolid && staysInside(scene, parts.rest, look.position))
    warnings.push_back({scene.camera.span, "the camera is inside a solid, and sees only where that ends",
                        "give `camera` a `position` outside it, or make a room of it with `.shell(0.1)`"});
  return burial;
}

void warnOfBuriedLamps(Scene& scene, std::vector<Problem>& warnings) {
  const auto isLamp = [](const Light& light) { return light.kind == Light::Kind::Lamp; };
  if (scene.quality.shadowSteps == 0 || std::ranges::none_of(scene.lights, isLamp)) return;
  const ShapeId opaque =
      takeApart(scene.graph, scene.root, [&](const Shape& material) {
        return material.is(ops::light) || sets(scene.graph, material, Channel::Transmission);
      }).rest;
  for (const Light& light : scene.lights)
    if (isLamp(light) && light.place && !(scene.graph[*light.place].reads & reads::time) &&
        staysInside(scene, opaque, *light.place))
      warnings.push_back(
          {light.span, "this lamp is inside a shape, whose shadow hides its light",
           "move the lamp just outside, or make the shape itself shine with `light(shape, color)`"});
}

} // namespace sdfc
