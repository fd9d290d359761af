#include "compiler/look/look.hpp"

#include "compiler/analysis/bounds.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/look/camera.hpp"
#include "compiler/look/formula.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/footprints.hpp"
#include "compiler/scene/presets.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double defaultSoftness = 0.06;
constexpr Vec3 defaultSun{-0.3, 0.8, 0.55};

/// Lengths that follow the camera, the time and the params only where they must.
class Lengths {
public:
  explicit Lengths(Scene& scene) : graph(scene.graph), ranges(scene, {}) {}

  ExprId operator()(Op op, ExprId a, ExprId b) {
    const Interval x = range(a), y = range(b);
    if ((op == Op::Min || op == Op::Max) && (x.high <= y.low || y.high <= x.low))
      return (x.high <= y.low) == (op == Op::Min) ? a : b;
    const Expr &first = graph[a], &second = graph[b];
    // Lengths are never negative.
    if (op == Op::Min && first.op == Op::Multiply && second.op == Op::Multiply &&
        first.args[0] == second.args[0])
      return graph.apply(Op::Multiply, {first.args[0], (*this)(op, first.args[1], second.args[1])});
    return graph.apply(op, {a, b});
  }
  ExprId operator()(Op op, ExprId a, double b) { return (*this)(op, a, graph.constant(b)); }
  Interval range(ExprId id) { return ranges.of(id)[0]; }

  /// A short decimal, if it stays within a few percent of that.
  ExprId settled(ExprId id) {
    const Interval own = range(id);
    return own.high <= 1.05 * own.low ? graph.constant(significant(own.high, 2)) : id;
  }

private:
  Graph& graph;
  ExprRanges ranges;
};

void placeLights(Scene& scene, const std::vector<Light>& lights, Look& look) {
  Graph& graph = scene.graph;
  Lengths lengths(scene);
  const Vec3 overhead = roundedFor(look.subject.centre() + 2 * look.size * defaultSun, look.size);
  for (const Light& light : lights) {
    const bool isSun = light.kind == Light::Kind::Sun;
    const ExprId place = light.place.value_or(graph.constant(isSun ? defaultSun : overhead));
    const ExprId distance = graph.apply(Op::Length, {graph.apply(Op::Subtract, {place, look.target})});
    look.lights.push_back(
        {light.kind, place, light.color.value_or(graph.constant(light.power ? Vec3(1) : Vec3(1, 0.94, 0.84))),
         light.softness.value_or(graph.constant(defaultSoftness)),
         lengths.settled(lengths(Op::Max, distance, lengths(Op::Multiply, look.now.size, 0.5))),
         light.power});
    if (!light.aim && !light.angle) continue;
    look.lights.back().aim = light.aim ? *light.aim : graph.apply(Op::Subtract, {look.target, place});
    look.lights.back().angle = light.angle.value_or(graph.constant(std::numbers::pi / 4));
  }
}

/// The light that the scene's planes throw back, if it has any. A pattern counts as a middling grey.
std::optional<ExprId> lightFromFloor(Scene& scene, const Look& look, ExprId fromSky) {
  Graph& graph = scene.graph;
  const ShapeId floors = planesApart(graph, scene.root).first;
  if (floors == graph.empty()) return std::nullopt;
  Formula color(graph, graph.constant(look.floorColor.value_or(look.color))), light(graph, fromSky);
  if (const auto paints = materialsIn(graph, floors); !paints.empty()) {
    const Formula own(graph, channelOf(*paints.back(), Channel::Color));
    if (own.readsOnly(frameInputs)) color = clamped(own, 0.0, 1.0);
  }
  for (const PlacedLight& sun : look.lights)
    if (sun.kind == Light::Kind::Sun)
      light = light + Formula(graph, sun.color) * greater(unit({graph, sun.place})[1], 0.0);
  // Some of the floor that a shape sees lies in its shadow.
  return (0.75 * color * light).id;
}

void lightByPanorama(Scene& scene, Panorama& panorama, Look& look) {
  Graph& graph = scene.graph;
  const Formula n(graph, graph.variable(Op::Point, 3));
  const ExprId onFloor = replacing(reads::point, n.of(Vec3(0, 1, 0)))(panorama.fromAbove);
  std::optional<ExprId> fromFloor;
  // A floor that shows only shadows leaves the panorama in view.
  if (std::ranges::none_of(materialsIn(graph, planesApart(graph, scene.root).first),
                           [&](const Shape* paint) { return sets(graph, *paint, Channel::ShadowOnly); }))
    fromFloor = lightFromFloor(scene, look, onFloor);
  if (fromFloor)
    panorama.ambient =
        (Formula(graph, panorama.fromAbove) + (0.5 - 0.5 * n[1]) * Formula(graph, *fromFloor)).id;
  if (look.tracesPaths) {
    look.skySpots = {
        {graph.constant(Vec3(0, 1, 0)), significant(std::max(4 * panorama.brightness, 1e-6), 2), 2}};
    look.importanceTree = importanceTreeOf(*graph.samplers[panorama.sampler].bitmap);
    return;
  }
  panorama.rest = filtered(graph, panorama.rest, skyFootprint(graph));
  if (!fromFloor) return;
  const Formula blur(graph, skyFootprint(graph).angle.value()), edge = 0.5 * blur + 0.02;
  panorama.rest =
      graph.apply(Op::Mix, {*fromFloor, panorama.rest, (-edge).then(Op::Smoothstep, edge, n[1]).id});
}

/// A scene with no paint gets colours, and one that says nothing of its light gets the studio, with one lamp.
void dress(Scene& scene, bool shines, Look& look) {
  std::vector<Light> lights = scene.lights;
  if (!scene.graph[scene.root].painted && scene.volumes.empty()) {
    look.color = {0.78, 0.15, 0.05};
    look.roughness = 0.33;
    look.floorColor = Vec3(0.52, 0.53, 0.55);
  }
  if (!scene.background) look.surroundings = scene.surroundings;
  if (lights.empty() && !shines && !scene.background && !scene.fog) {
    const Preset studio = studioPreset(scene.graph);
    look.surroundings = studio.surroundings;
    lights = {studio.lights[0]};
    lights[0].softness.reset();
  }
  look.background = look.surroundings ? look.surroundings->sky : scene.background;
  if (look.background && scene.graph[*look.background].isSampled)
    look.background = filtered(scene.graph, *look.background, skyFootprint(scene.graph));
  if (look.panorama) lights.insert(lights.end(), look.panorama->suns.begin(), look.panorama->suns.end());
  shines |= look.panorama.has_value();
  // The path tracer counts shapes that shine apart from its lights, and needs one of those, however dark.
  if (lights.empty() && (!shines || look.tracesPaths))
    lights = {{.color = shines ? std::optional(scene.graph.constant(Vec3(0))) : std::nullopt}};
  placeLights(scene, lights, look);
  if (auto& around = look.surroundings)
    around->below = lightFromFloor(scene, look, around->above).value_or(around->below);
  if (look.panorama) lightByPanorama(scene, *look.panorama, look);
}

} // namespace

Look chooseLook(Scene& scene, bool tracesPaths, std::optional<Panorama> panorama) {
  Look look{.orbits = scene.camera.orbits,
            .panorama = std::move(panorama),
            .post = scene.post,
            .tracesPaths = tracesPaths};
  std::vector<ShapeId> all = scene.volumes;
  all.push_back(scene.root);
  const ShapeId shown = unionOf(scene.graph, std::move(all));
  const ViewScale view = placeCamera(scene, shown, look);
  Graph& graph = scene.graph;
  Lengths lengths(scene);
  const double radius = glm::length(look.subject.half());
  // Shapes are culled for the most that it gets, so that must be finite.
  ExprId size = lengths(Op::Min, view.radius, view.distance);
  if (lengths.range(size).high == infinity) size = lengths(Op::Min, size, significant(8 * radius, 2));
  look.now.size = lengths.settled(lengths(Op::Max, size, significant(1e-4 * radius, 1)));
  look.size = significant(lengths.range(look.now.size).high, 2);
  const bool shines = std::ranges::any_of(materialsIn(scene.graph, scene.root),
                                          [](const Shape* material) { return material->is(ops::light); });
  dress(scene, shines, look);
  if (scene.background && !look.panorama) look.ambient = ambientOf(scene, *scene.background);
  if (scene.background && !look.panorama && tracesPaths) look.skySpots = spotsOf(scene, *scene.background);

  // What drifts away for ever is within a box for three days.
  const Horizon threeDays{.time = {0, 1 << 18}};
  if (const Box extent = Bounds(scene, threeDays).of(scene.root);
      extent.finite() || (extent.empty() && !scene.volumes.empty()))
    look.extent = extent.empty() ? look.subject : extent;
  ExprId span = lengths(Op::Max, view.distance, view.radius);
  if (const auto [floors, rest] = planesApart(graph, scene.root); look.inStudio() && floors != graph.empty())
    if (const Box box = Bounds(scene, threeDays).of(rest); box.finite() || box.empty())
      look.stage = lengths.settled(span);
  if (view.farthest && !look.extent)
    span = lengths(Op::Max, span, lengths(Op::Multiply, *view.farthest, 0.5));
  look.now.far = lengths.settled(lengths(Op::Add, lengths(Op::Multiply, span, 10), view.gap));
  const Interval far = lengths.range(look.now.far);
  look.far = far.high < infinity ? far.high : std::max(far.low, 10 * radius);

  // Shading that reaches about as far as the gaps between parts shows each part, and lets the rest be culled.
  look.now.occlusionReach = lengths.settled(
      lengths(Op::Min, lengths(Op::Multiply, look.now.size, 0.2),
              lengths(Op::Multiply, view.radius,
                      lengths(Op::Divide, graph.constant(0.45), graph.apply(Op::Sqrt, {view.parts})))));
  ExprId softest = graph.constant(shines ? softestGlow : 0.002);
  for (PlacedLight& light : look.lights) {
    light.softness = graph.apply(Op::Clamp, {light.softness, graph.constant(0.002), graph.constant(1.0)});
    softest = lengths(Op::Max, softest, light.softness);
  }
  const ExprId reaches = lengths(Op::Min, lengths(Op::Divide, graph.constant(2.0), softest), 10);
  look.now.penumbraReach = lengths.settled(lengths(Op::Multiply, look.now.occlusionReach, reaches));
  look.occlusionReach = lengths.range(look.now.occlusionReach).high;
  look.penumbraReach = lengths.range(look.now.penumbraReach).high;
  look.widestPenumbra = std::min(lengths.range(softest).high * look.penumbraReach, 2.1 * look.occlusionReach);
  look.band = std::max(look.occlusionReach, look.widestPenumbra);
  const ExprId widest = lengths(Op::Min, lengths(Op::Multiply, softest, reaches), 2.1);
  look.now.band = lengths(Op::Multiply, look.now.occlusionReach, std::max(lengths.range(widest).high, 1.0));

  look.fog = scene.fog;
  if (look.fog && !look.fog->density)
    look.fog->density = lengths.settled(
        lengths(Op::Divide, graph.constant(0.3), lengths(Op::Max, view.distance, 1e-4 * radius)));
  look.occlusionSamples = scene.quality.aoSamples.value_or(4);
  look.antialias = scene.quality.antialias.value_or(look.aperture ? 4 : 1);
  look.bounces = scene.quality.bounces.value_or(tracesPaths ? 32 : 1);
  return look;
}

} // namespace sdfc
