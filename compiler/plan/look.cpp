#include "compiler/plan/look.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/plan/framing.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double defaultFov = 0.6, defaultSoftness = 0.06;
constexpr Vec3 defaultSun{-0.3, 0.8, 0.55};

Vec3 vectorAtStart(const Scene& scene, ExprId id) { return {ExprEvaluator(scene, {})(id)}; }

void placeCamera(Scene& scene, const Box& subject, Look& look) {
  Graph& graph = scene.graph;
  const CameraSetting& given = scene.camera;
  const double radius = glm::length(subject.half());
  look.ortho = given.ortho;
  look.up = given.up.value_or(graph.constant(unitAxis(1)));
  look.fov = given.fov.value_or(graph.constant(defaultFov));
  look.target = given.target.value_or(graph.constant(roundedFor(subject.centre(), radius)));
  if (given.position) {
    look.position = *given.position;
    return;
  }
  const Vec3 offset = framingOffset(subject, vectorAtStart(scene, look.target), vectorAtStart(scene, look.up),
                                    vectorAtStart(scene, look.fov).x, look.ortho);
  look.position = graph.apply(Op::Add, {look.target, graph.constant(roundedFor(offset, radius))});
}

void placeLights(Scene& scene, const Box& subject, Look& look) {
  Graph& graph = scene.graph;
  const Vec3 overhead = roundedFor(subject.centre() + 2 * look.size * defaultSun, look.size);
  for (const Light& light : scene.lights.empty() ? std::vector<Light>(1) : scene.lights) {
    const bool isSun = light.kind == Light::Kind::Sun;
    const ExprId place = light.place.value_or(graph.constant(isSun ? defaultSun : overhead));
    const double distance = glm::distance(vectorAtStart(scene, place), vectorAtStart(scene, look.target));
    look.lights.push_back({light.kind, place, light.color.value_or(graph.constant(Vec3(1, 0.94, 0.84))),
                           light.softness.value_or(graph.constant(defaultSoftness)),
                           significant(std::max(distance, look.size / 2), 2)});
  }
}

} // namespace

Look chooseLook(Scene& scene) {
  Look look;
  const Subject subject = findSubject(scene);
  placeCamera(scene, subject.box, look);
  const Vec3 position = vectorAtStart(scene, look.position);
  const double radius = glm::length(subject.box.half());
  double distance = glm::distance(position, vectorAtStart(scene, look.target));
  if (distance == 0 && scene.graph.isConstant(look.position) && scene.graph.isConstant(look.target))
    throw CompileError(scene.graph.origin(look.position).span, "the camera is at its own target",
                       "give `camera` a `target` that differs from its `position`");
  if (!(distance > 0 && distance < infinity)) distance = radius;
  look.size = significant(std::min(radius, distance), 2);
  placeLights(scene, subject.box, look);

  Bounds always(scene, {});
  if (const Box extent = always.of(scene.root); extent.finite()) look.extent = extent;
  look.far = significant(10 * std::max(distance, radius) + subject.box.distanceTo(position), 2);

  // Shading that reaches about as far as the gaps between parts shows each part, and lets the rest be culled.
  look.occlusionReach = significant(std::min(0.2 * look.size, 0.45 * radius / std::sqrt(subject.parts)), 2);
  double softest = 0;
  for (PlacedLight& light : look.lights) {
    light.softness = scene.graph.apply(
        Op::Clamp, {light.softness, scene.graph.constant(0.002), scene.graph.constant(1.0)});
    softest = std::max(softest, always.ranges.of(light.softness)[0].high);
  }
  look.penumbraReach = significant(look.occlusionReach * std::min(10.0, 2 / softest), 2);
  look.widestPenumbra = softest * look.penumbraReach;
  look.band = std::max(look.occlusionReach, look.widestPenumbra);

  look.background = scene.background;
  look.fog = scene.fog;
  if (look.fog && !look.fog->density)
    look.fog->density = scene.graph.constant(significant(0.3 / distance, 2));
  look.occlusionSamples = scene.quality.aoSamples.value_or(4);
  look.antialias = scene.quality.antialias.value_or(1);
  look.bounces = scene.quality.bounces.value_or(1);
  return look;
}

Pose orbitedCamera(const Scene& scene, const Look& look, const Instant& instant, double yaw, double pitch,
                   double zoom) {
  ExprEvaluator value(scene, instant);
  const Vec3 target(value(look.target)), up = glm::normalize(Vec3(value(look.up)));
  const Vec3 offset = Vec3(value(look.position)) - target;
  constexpr double steepest = std::numbers::pi / 2 - 1e-4;
  pitch = std::clamp(pitch + std::atan2(glm::dot(offset, up), glm::length(glm::cross(up, offset))), -steepest,
                     steepest);
  const Vec3 level = glm::cross(turned(turnAbout(up, yaw), sideOfView(offset, up)), up);
  const Vec3 back = std::cos(pitch) * level + std::sin(pitch) * up;
  return {target + back * glm::length(offset) * std::exp2(-zoom), target, up, value(look.fov).x};
}

} // namespace sdfc
