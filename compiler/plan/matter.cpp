// The planner's work on glass, on shapes that shine, and on volumes.
#include "compiler/analysis/rounding.hpp"
#include "compiler/analysis/step_bound.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"

namespace sdfc {
namespace {

/// A part goes above every earlier one of another material that it may overlap. The fewer the layers, the
/// less code.
std::vector<std::vector<ShapeId>> glassLayersOf(Bounds& bounds, const std::vector<ShapeId>& parts) {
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
    layers.resize(std::max(layers.size(), own.layer + 1));
    layers[own.layer].push_back(part);
    placed.push_back(std::move(own));
  }
  return layers;
}

} // namespace

Region Planner::planRegion(ShapeId id, double level, bool isMarched) {
  // Rays need it from inside too, so it has no tests but those that hold on both sides.
  Region region{planShape(id, {.level = level, .exposed = isMarched, .scale = isMarched ? 1.0 : 0.0}),
                roundedOutward(bounds.of(id))};
  if (const auto bound = boundSteps(scene, bounds, slopes, id, plan.look.size, plan.warnings))
    region.slope = bound->slope;
  if (isMarched && options.optimize && region.node->cost > cost::worthBounding)
    if (const auto around = boundingVolumeAround(bounds, id, {.gain = 3}, level))
      region.boundingVolume = std::make_shared<BoundingVolume>(*around);
  return region;
}

void Planner::planVolumes() {
  for (const ShapeId id : scene.volumes) {
    if (bounds.of(id).empty()) continue;
    PlannedVolume volume{
        planRegion(plan.look.tracesPaths ? id : withOwnSteps(scene, id), plan.look.band, false),
        sizeOfVolume(scene, id)};
    if (plan.look.tracesPaths) volume.majorant = majorantOf(scene, bounds, id, volume.size);
    plan.matter.volumes.push_back(std::move(volume));
  }
}

ShapeId Planner::takeMatter(const Request& top) {
  const Look& look = plan.look;
  Matter& matter = plan.matter;
  planVolumes();
  const auto isLight = [](const Shape& material) { return material.is(ops::light); };
  const auto emits = [&](const Shape& material) { return sets(graph, material, Channel::Emission); };
  const Parts lights = takeApart(graph, scene.root, isLight);
  matter.luminaires = luminairesOf(
      scene, look.tracesPaths ? takeApart(graph, scene.root, emits).chosen : lights.chosen, look.tracesPaths);

  // With no buffers, halos round all that shines stand in for bloom.
  const bool standsIn = look.post.bloom && options.develops && !plan.buffers.blooms;
  const auto glows = [&](const Shape& material) {
    return (standsIn ? emits(material) : isLight(material)) &&
           !graph.isConstant(channelOf(material, Channel::Halo), 0);
  };
  const std::vector<ShapeId> haloed = takeApart(graph, scene.root, glows).chosen;
  matter.haloReach = standsIn ? 0.3 : 0.15;
  if (!haloed.empty() && !look.tracesPaths)
    matter.halos =
        planRegion(unionOf(graph, haloed), std::max(top.level, matter.haloReach * look.size), false);

  const Parts glass =
      takeApart(graph, look.tracesPaths ? scene.root : lights.rest, [&](const Shape& material) {
        return sets(graph, material, Channel::Transmission) ||
               (look.tracesPaths && sets(graph, material, Channel::Subsurface));
      });
  for (std::vector<ShapeId>& layer : glassLayersOf(bounds, glass.chosen))
    matter.glass.push_back(planRegion(unionOf(graph, std::move(layer)), top.level, true));
  if (!look.tracesPaths && !lights.chosen.empty())
    matter.lights = planRegion(unionOf(graph, lights.chosen), top.level, true);

  if (const ShapeId floors =
          look.floorColor || look.stage ? planesApart(graph, scene.root).first : graph.empty();
      floors != graph.empty())
    matter.floors = planShape(floors, {.level = top.level});
  return glass.rest;
}

} // namespace sdfc
