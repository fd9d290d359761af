#include "compiler/look/camera.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/estimate/framing.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double defaultFov = 0.6;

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
  const Vec3 offset = roundedFor(framing.offset, radius);
  look.position = graph.apply(Op::Add, {look.target, graph.constant(offset)});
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
  const Vec3 level = glm::cross(turned(turnAbout(up, yaw), sideOfView(offset, up)), up);
  const Vec3 back = std::cos(pitch) * level + std::sin(pitch) * up;
  return {target + back * glm::length(offset) * std::exp2(-zoom), target, up, value(look.fov).x};
}

} // namespace sdfc
