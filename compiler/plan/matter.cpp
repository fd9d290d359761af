// The planner's work on glass, on shapes that shine, and on volumes.
#include "compiler/analysis/rounding.hpp"
#include "compiler/estimate/sampling.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/step_bound.hpp"

namespace sdfc {
namespace {

/// A part goes above every earlier one of another material that it may overlap. The fewer the layers, the
/// less code.
std::vector<std::vector<ShapeId>> layersOf(Bounds& bounds, const std::vector<ShapeId>& parts) {
  constexpr std::size_t mostLayers = 6;
  struct Placed {
    Box box;
    std::vector<ExprId> channels;
    std::size_t layer = 0;
  };
  std::vector<Placed> placed;
  std::vector<std::vector<ShapeId>> layers;
  for (const ShapeId part : parts) {
    Placed own{bounds.of(part)};
    for (const Shape* material : materialsIn(bounds.graph, part))
      own.channels.insert(own.channels.end(), material->args.begin(), material->args.end());
    for (const Placed& earlier : placed)
      if (!overlap(earlier.box, own.box).empty())
        own.layer = std::max(own.layer, earlier.layer + (earlier.channels == own.channels ? 0 : 1));
    own.layer = std::min(own.layer, mostLayers - 1);
    layers.resize(std::max(layers.size(), own.layer + 1));
    layers[own.layer].push_back(part);
    placed.push_back(std::move(own));
  }
  return layers;
}

/// The interval's top is sure, but may be far too high. Then the path tracer would crawl.
ExprId densestOf(Scene& scene, Bounds& bounds, const Shape& volume, double reach) {
  Graph& graph = scene.graph;
  const ExprId density = channelOf(volume, Channel::Density);
  if (!(graph[density].reads & ~(reads::time | reads::mouse | reads::param))) return density;
  const Box box = bounds.of(volume.child());
  if (graph[density].isForeign)
    return graph.constant(roundedUp(
        std::min(bounds.ranges.of(density, box)[0].high, 100 / maxOf(finitePart(box, reach).half()))));
  double most = 0;
  Dice dice;
  for (const Instant& instant : manyInstants(scene, graph[density].reads)) {
    ExprEvaluator value(scene, instant);
    for (int i = 0; i < 4000 && !box.empty(); ++i)
      most = std::fmax(most, value.at(density, dice.within(finitePart(box, reach))).x);
  }
  const double proven =
      graph[density].reads & reads::anyCell ? infinity : bounds.ranges.of(density, box)[0].high;
  return graph.constant(roundedUp(proven < 8 * most || (most == 0 && proven < infinity) ? proven : 2 * most));
}

} // namespace

Region Planner::planRegion(ShapeId id, double level, bool isMarched) {
  // Rays need it from inside too, so it has no tests but those that hold on both sides.
  Region region{planShape(id, {.level = level, .exposed = isMarched}), roundedOutward(bounds.of(id))};
  if (const auto bound = boundSteps(scene, bounds, slopes, id, plan.look, plan.warnings))
    region.slope = bound->slope;
  if (isMarched && options.optimize && region.node->cost > cost::worthBounding)
    if (const auto around = boundingVolumeAround(bounds, id, {.gain = 3}, level))
      region.boundingVolume = std::make_shared<BoundingVolume>(*around);
  return region;
}

void Planner::planHazes() {
  for (const ShapeId volume : scene.volumes) {
    if (bounds.of(volume).empty()) continue;
    // A volume that moves is smaller than its box for all time.
    Box box = Bounds(scene, Horizon::at({})).of(volume);
    if (box.empty()) box = bounds.of(volume);
    const Vec3 sides = glm::min(2.0 * box.half(), 4 * plan.look.size);
    const double length = glm::length(glm::mix(sides, Vec3(minOf(sides)), glm::isinf(box.half())));
    const double step = significant(std::max(std::min(length / 56, minOf(sides) / 12), length / 160), 2);
    if (!(step > 0)) continue;
    Haze haze{planRegion(volume, std::max(plan.look.band, 4 * step), false), step, graph.constant(0.0)};
    for (const Shape* material : materialsIn(graph, volume))
      if (plan.look.tracesPaths)
        haze.densest =
            graph.apply(Op::Max, {haze.densest, densestOf(scene, bounds, *material, plan.look.far)});
    plan.matter.hazes.push_back(haze);
  }
}

ShapeId Planner::takeMatter(const Request& top) {
  const Look& look = plan.look;
  Matter& matter = plan.matter;
  planHazes();
  const auto isLight = [](const Shape& material) { return material.is(ops::light); };
  const auto emits = [&](const Shape& material) { return sets(graph, material, Channel::Emission); };
  const Parts lights = takeApart(graph, scene.root, isLight);
  matter.glows =
      glowsOf(scene, look, look.tracesPaths ? takeApart(graph, scene.root, emits).chosen : lights.chosen);

  // With no buffers, halos round all that glows stand in for bloom.
  const bool standsIn = look.post.bloom && options.develops && !plan.buffers.blooms;
  const std::vector<ShapeId> haloed = standsIn ? takeApart(graph, scene.root, emits).chosen : lights.chosen;
  matter.haloReach = significant((standsIn ? 0.3 : 0.15) * look.size, 2);
  if (!haloed.empty() && !look.tracesPaths)
    matter.halos = planRegion(unionOf(graph, haloed), std::max(top.level, matter.haloReach), false);

  const Parts glass =
      takeApart(graph, look.tracesPaths ? scene.root : lights.rest, [&](const Shape& material) {
        return sets(graph, material, Channel::Transmission) ||
               (look.tracesPaths && sets(graph, material, Channel::Subsurface));
      });
  for (std::vector<ShapeId>& layer : layersOf(bounds, glass.chosen))
    matter.glass.push_back(planRegion(unionOf(graph, std::move(layer)), top.level, true));
  if (!look.tracesPaths && !lights.chosen.empty())
    matter.lights = planRegion(unionOf(graph, lights.chosen), top.level, true);
  plan.readsReach |= matter.hasLayers();

  if (const ShapeId floors = look.floorColor ? planesApart(graph, scene.root).first : graph.empty();
      floors != graph.empty())
    matter.floors = planShape(floors, {.level = top.level});
  return glass.rest;
}

} // namespace sdfc
