#include "compiler/look/buried.hpp"

#include "compiler/cpu/field.hpp"
#include "compiler/estimate/sampling.hpp"
#include "compiler/passes/parts.hpp"

namespace sdfc {
namespace {

/// For each instant, whether the place is inside a solid. A scene too slow to evaluate has none inside.
std::vector<bool> insideAt(const Scene& scene, ShapeId solid, ExprId place,
                           const std::vector<Instant>& instants) {
  constexpr double mostWork = 1e6;
  std::vector<bool> inside(instants.size());
  if (CpuWork(scene).of(solid) > mostWork) return inside;
  for (std::size_t i = 0; i < instants.size(); ++i) {
    FieldEvaluator cpu(scene, instants[i]);
    inside[i] = cpu.field(solid, Vec3(cpu.value(place))) < 0;
  }
  return inside;
}

/// A shape or a place that moves may only be passing through.
bool staysInside(const Scene& scene, ShapeId solid, ExprId place) {
  const std::uint32_t read = scene.graph[solid].reads | scene.graph[place].reads;
  return std::ranges::count(insideAt(scene, solid, place, variedInstants(scene, read & reads::time)),
                            false) == 0;
}

} // namespace

Burial checkCamera(Scene& scene, const Look& look, std::vector<Problem>& warnings) {
  Graph& graph = scene.graph;
  const Parts parts = takeApart(
      graph, scene.root, [&](const Shape& material) { return sets(graph, material, Channel::Transmission); });
  const auto isEverIn = [&](ShapeId solid) {
    const std::uint32_t read = graph[solid].reads | graph[look.position].reads;
    return std::ranges::count(insideAt(scene, solid, look.position, variedInstants(scene, read)), true) > 0;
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
