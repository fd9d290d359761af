#include "compiler/look/look.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/estimate/framing.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/presets.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double defaultFov = 0.6, defaultSoftness = 0.06;
constexpr Vec3 defaultSun{-0.3, 0.8, 0.55};

Vec3 vectorAtStart(const Scene& scene, ExprId id) { return {ExprEvaluator(scene, {})(id)}; }

void placeCamera(Scene& scene, ShapeId shown, Look& look) {
  const Box& subject = look.subject;
  Graph& graph = scene.graph;
  const CameraSetting& given = scene.camera;
  const double radius = glm::length(subject.half());
  look.ortho = given.ortho;
  if (given.aperture && !graph.isConstant(*given.aperture, 0)) look.aperture = given.aperture;
  look.focus = given.focus;
  look.up = given.up.value_or(graph.constant(unitAxis(1)));
  look.fov = given.fov.value_or(graph.constant(defaultFov));
  look.target = given.target.value_or(graph.constant(roundedFor(subject.centre(), radius)));
  if (given.position) {
    look.position = *given.position;
    return;
  }
  const Framing framing = frame(scene, planesApart(graph, shown).second, subject,
                                {.target = vectorAtStart(scene, look.target),
                                 .up = vectorAtStart(scene, look.up),
                                 .fov = vectorAtStart(scene, look.fov).x,
                                 .ortho = look.ortho});
  look.position = graph.apply(Op::Add, {look.target, graph.constant(roundedFor(framing.offset, radius))});
  look.frameWidth = significant(framing.width, 2);
}

void placeLights(Scene& scene, const std::vector<Light>& lights, Look& look) {
  Graph& graph = scene.graph;
  const Vec3 overhead = roundedFor(look.subject.centre() + 2 * look.size * defaultSun, look.size);
  for (const Light& light : lights) {
    const bool isSun = light.kind == Light::Kind::Sun;
    const ExprId place = light.place.value_or(graph.constant(isSun ? defaultSun : overhead));
    const double distance = glm::distance(vectorAtStart(scene, place), vectorAtStart(scene, look.target));
    look.lights.push_back({light.kind, place,
                           light.color.value_or(graph.constant(light.power ? Vec3(1) : Vec3(1, 0.94, 0.84))),
                           light.softness.value_or(graph.constant(defaultSoftness)),
                           significant(std::max(distance, look.size / 2), 2), light.power});
  }
}

/// A scene that says nothing of its look gets colours, and the studio's backdrop and key light.
void dress(Scene& scene, bool shines, Look& look) {
  std::vector<Light> lights = scene.lights;
  look.background = scene.background ? scene.background : scene.backdrop;
  if (!scene.graph[scene.root].painted && scene.volumes.empty()) {
    look.color = {0.78, 0.15, 0.05};
    look.roughness = 0.33;
    look.floorColor = Vec3(0.52, 0.53, 0.55);
    if (lights.empty() && !look.background && !scene.fog) {
      const Preset studio = studioPreset(scene.graph);
      look.background = studio.backdrop;
      lights = {{.place = studio.lights[0].place, .color = studio.lights[0].color}};
    }
  }
  // The path tracer counts shapes that shine apart from its lights, and needs one of those, however dark.
  if (lights.empty() && (!shines || look.tracesPaths))
    lights = {{.color = shines ? std::optional(scene.graph.constant(Vec3(0))) : std::nullopt}};
  placeLights(scene, lights, look);
}

} // namespace

Look chooseLook(Scene& scene, bool tracesPaths) {
  Look look{.post = scene.post, .tracesPaths = tracesPaths};
  std::vector<ShapeId> all = scene.volumes;
  all.push_back(scene.root);
  const ShapeId shown = unionOf(scene.graph, std::move(all));
  const Subject subject = findSubject(scene, shown);
  look.subject = subject.box;
  placeCamera(scene, shown, look);
  const Vec3 position = vectorAtStart(scene, look.position);
  const double radius = glm::length(subject.box.half());
  double distance = glm::distance(position, vectorAtStart(scene, look.target));
  if (distance == 0 && scene.graph.isConstant(look.position) && scene.graph.isConstant(look.target))
    throw CompileError(scene.graph.origin(look.position).span, "the camera is at its own target",
                       "give `camera` a `target` that differs from its `position`");
  if (!(distance > 0 && distance < infinity)) distance = radius;
  look.size = significant(std::min(radius, distance), 2);
  const bool shines = std::ranges::any_of(materialsIn(scene.graph, scene.root),
                                          [](const Shape* material) { return material->is(ops::light); });
  dress(scene, shines, look);
  if (look.background && !tracesPaths) look.ambient = ambientOf(scene, *look.background);

  Bounds always(scene, {});
  if (const Box extent = always.of(scene.root); extent.finite() || (extent.empty() && !scene.volumes.empty()))
    look.extent = extent.empty() ? subject.box : extent;
  look.far = significant(10 * std::max(distance, radius) + subject.box.distanceTo(position), 2);

  // Shading that reaches about as far as the gaps between parts shows each part, and lets the rest be culled.
  look.occlusionReach = significant(std::min(0.2 * look.size, 0.45 * radius / std::sqrt(subject.parts)), 2);
  double softest = shines ? softestGlow : 0;
  for (PlacedLight& light : look.lights) {
    light.softness = scene.graph.apply(
        Op::Clamp, {light.softness, scene.graph.constant(0.002), scene.graph.constant(1.0)});
    softest = std::max(softest, always.ranges.of(light.softness)[0].high);
  }
  look.penumbraReach = significant(look.occlusionReach * std::min(10.0, 2 / softest), 2);
  look.widestPenumbra = softest * look.penumbraReach;
  look.band = std::max(look.occlusionReach, look.widestPenumbra);

  look.fog = scene.fog;
  if (look.fog && !look.fog->density)
    look.fog->density = scene.graph.constant(significant(0.3 / distance, 2));
  look.occlusionSamples = scene.quality.aoSamples.value_or(4);
  look.antialias = scene.quality.antialias.value_or(look.aperture ? 4 : 1);
  look.bounces = scene.quality.bounces.value_or(tracesPaths ? 32 : 1);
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
