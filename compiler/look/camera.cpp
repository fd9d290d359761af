#include "compiler/look/camera.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/estimate/framing.hpp"
#include "compiler/look/formula.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double defaultFov = 0.6;

void gatherGrounds(Bounds& bounds, ShapeId id, double& top, bool& hasWalls) {
  const Shape& shape = bounds.graph[id];
  const Box box = bounds.of(id);
  if (box.finite() || box.empty()) return;
  if (shape.is(ops::unite) || isPaint(shape)) {
    for (const ShapeId child : shape.children) gatherGrounds(bounds, child, top, hasWalls);
  } else if (maxOf(box.low) == -infinity && box.high.y < infinity) {
    top = std::max(top, box.high.y);
  } else {
    hasWalls = true;
  }
}

/// Finds where a drag must stop, and then adds the turn that the scene was compiled with.
void settleOrbit(Scene& scene, ShapeId shown, Look& look) {
  Graph& graph = scene.graph;
  Bounds bounds(scene, {});
  double top = -infinity;
  gatherGrounds(bounds, shown, top, look.hasWalls);
  const Formula target(graph, look.target), up = unit(Formula(graph, look.up)),
                                            offset = Formula(graph, look.position) - target;
  const double lowest = bounds.ranges.of(look.position)[1].low,
               clearance = 0.01 * bounds.ranges.of(length(offset).id)[0].low;
  const bool isUpright = graph.isConstant(look.up) && glm::normalize(Vec3(graph[look.up].value)).y > 0.9999;
  if (top > -infinity && lowest > -infinity && isUpright && !look.ortho)
    look.floor = std::min(roundedFor(Vec3(top + clearance), std::max(clearance, 1e-9)).x, lowest);

  const Vec3 turn = scene.camera.turn;
  if (turn == Vec3(0)) return;
  const Formula range = length(offset) * std::exp2(-turn.z), level = offset - up * dot(offset, up);
  Formula pitch = clamped(dot(offset, up).then(Op::Atan2, length(level) + 1e-20) + turn.y, -1.5707, 1.5707);
  if (look.floor) pitch = greater(pitch, clamped((*look.floor - target[1]) / range, -1, 0.9).then(Op::Asin));
  const Formula ahead = unit(level + cross(up.of(Vec3(1e-9, 0, 0)), up)).then(Op::Turn, up, turn.x);
  look.position = (target + range * (ahead * cos(pitch) + up * sin(pitch))).id;
}

} // namespace

ViewScale placeCamera(Scene& scene, ShapeId shown, Look& look) {
  Graph& graph = scene.graph;
  const CameraSetting& given = scene.camera;
  const Subject subject = findSubject(scene, shown);
  const double radius = glm::length(subject.box.half());
  look.subject = subject.box;
  look.ortho = given.ortho;
  if (given.aperture && !graph.isConstant(*given.aperture, 0)) look.aperture = given.aperture;
  look.focus = given.focus;
  look.up = given.up.value_or(graph.constant(unitAxis(1)));
  look.fov = given.fov.value_or(graph.constant(defaultFov));
  look.target = given.target.value_or(graph.constant(roundedFor(subject.box.centre(), radius)));
  ViewScale view{.radius = graph.constant(radius), .parts = countParts(graph, shown)};

  if (given.position) {
    look.position = *given.position;
    settleOrbit(scene, shown, look);
    view.distance = graph.apply(Op::Length, {graph.apply(Op::Subtract, {look.position, look.target})});
    if (graph.isConstant(view.distance, 0))
      throw CompileError(graph.origin(look.position).span, "the camera is at its own target",
                         "give `camera` a `target` that differs from its `position`");
    followSubject(scene, subject, look, view);
    return view;
  }

  ExprEvaluator atStart(scene, {});
  const Vec3 target(atStart(look.target));
  const Framing framing = frame(
      scene, planesApart(graph, shown).second, subject.box,
      {.target = target, .up = Vec3(atStart(look.up)), .fov = atStart(look.fov).x, .ortho = look.ortho});
  look.position = graph.apply(Op::Add, {look.target, graph.constant(roundedFor(framing.offset, radius))});
  settleOrbit(scene, shown, look);
  const Vec3 offset = Vec3(ExprEvaluator(scene, {})(look.position)) - target;
  look.frameWidth = significant(framing.width, 2);
  view.distance = graph.constant(glm::length(offset));
  view.gap = graph.constant(subject.box.distanceTo(target + offset));
  return view;
}

Pose orbitedCamera(const Scene& scene, const Look& look, const Instant& instant, double yaw, double pitch,
                   double zoom) {
  ExprEvaluator value(scene, instant);
  const Vec3 target(value(look.target)), up = glm::normalize(Vec3(value(look.up)));
  const Vec3 offset = Vec3(value(look.position)) - target;
  constexpr double steepest = std::numbers::pi / 2 - 1e-4;
  pitch = std::clamp(pitch + std::atan2(glm::dot(offset, up), glm::length(glm::cross(up, offset))), -steepest,
                     steepest);
  const double range = glm::length(offset) * std::exp2(-zoom);
  if (look.floor) pitch = std::max(pitch, std::asin(std::clamp((*look.floor - target.y) / range, -1.0, 0.9)));
  const Vec3 level = glm::cross(turned(turnAbout(up, yaw), sideOfView(offset, up)), up);
  const Vec3 back = std::cos(pitch) * level + std::sin(pitch) * up;
  return {target + back * range, target, up, value(look.fov).x};
}

} // namespace sdfc
