#include "compiler/library/call.hpp"

#include <numbers>

namespace sdfc {
namespace {

Value material(Call& call) {
  Material made;
  for (int i = 0; i < channelCount; ++i) made.at(i) = call.context.graph.constant(defaultMaterial.at(i));
  if (call[0]) made[0] = call[0].inUnitRange().color();
  for (int i = 1; i <= 3; ++i)
    if (call[i]) made.at(i) = call[i].fraction().number();
  if (const Arg emission = call[4]) {
    const bool isStrength = call.context.widthOf(emission.notNegative().value) == 1;
    const Value glow = isStrength ? call.maths(Op::Multiply, call.context.fromExpr(made[0]), emission.value)
                                  : emission.value;
    made[4] = emission.with(glow).color();
  }
  return made;
}

Value setting(const Call& call, std::function<void(Scene&)> apply, bool repeatable = false) {
  return std::make_shared<const SettingAction>(
      SettingAction{call.builtin.name, repeatable, std::move(apply)});
}

Value camera(Call& call) {
  CameraSetting made{.span = call.span};
  if (call[0]) made.position = call[0].vector(3);
  if (call[1]) made.target = call[1].vector(3);
  if (call[2]) made.up = call[2].direction(3).vector(3);
  if (const Arg fov = call[3]) {
    const auto* known = fov.ofWidth(1).as<Numbers>();
    if (known && (known->value.x <= 0 || known->value.x >= std::numbers::pi))
      fov.reject("between 0 and `180deg`", "angles are radians; write degrees as `40deg`");
    made.fov = fov.number();
  }
  if (call[4]) made.ortho = call[4].settledBoolean();
  if (made.position && made.position == made.target)
    throw CompileError(call.span, "the camera's `position` is its `target`, so it looks nowhere");
  return setting(call, [made](Scene& scene) { scene.camera = made; });
}

template <Light::Kind Kind>
Value light(Call& call) {
  Light made{.kind = Kind, .span = call.span};
  if (call[0]) made.place = (Kind == Light::Kind::Sun ? call[0].direction(3) : call[0]).vector(3);
  if (call[1]) made.color = call[1].notNegative().color();
  if (call[2]) made.softness = call[2].notNegative().number();
  return setting(
      call, [made](Scene& scene) { scene.lights.push_back(made); }, true);
}

Value background(Call& call) {
  const ExprId color =
      (call[0].value.isFunction() ? call[0].resultFor({call.point(3)}) : call[0]).inUnitRange().color();
  return setting(call, [color](Scene& scene) { scene.background = color; });
}

Value fog(Call& call) {
  Fog made;
  if (call[0]) made.color = call[0].inUnitRange().color();
  if (call[1]) made.density = call[1].notNegative().number();
  return setting(call, [made](Scene& scene) { scene.fog = made; });
}

Value quality(Call& call) {
  Quality made;
  if (call[0]) made.steps = call[0].settledCount(1, 100'000);
  if (call[1]) made.shadowSteps = call[1].settledCount(0, 100'000);
  if (call[2]) made.aoSamples = call[2].settledCount(0, 64);
  if (call[3]) made.antialias = call[3].settledCount(1, 8);
  if (call[4]) made.bounces = call[4].settledCount(0, 16);
  return setting(call, [made](Scene& scene) { scene.quality = made; });
}

} // namespace

std::vector<Builtin> lookBuiltins() {
  return {
      {"material(; color, roughness, metallic, reflect, emission)",
       "A surface for `paint`. `roughness`, `metallic` and `reflect` run from 0 to 1. `emission` is a "
       "colour, or a "
       "number that multiplies `color`; it lights nothing else. The default is a grey of roughness 0.45, "
       "with the rest 0.",
       "torus(1, 0.4).paint(material(color=#fc5, metallic=1, roughness=0.2))", material},
      {"camera(; position, target, up, fov, ortho)",
       "Places the camera; what is left out is chosen to frame the scene. `fov` is the full vertical angle, "
       "and "
       "`ortho=true` turns perspective off. Dragging the mouse orbits about `target`.",
       "camera(position=[3, 2, 4], target=[0, 0, 0], fov=30deg)\nbox(0.6)", camera},
      {"sun(; direction, color, softness)",
       "A distant light; `direction` points at it. A white of 1 is daylight. `softness` is a shadow's blur "
       "over its "
       "distance, 0.06 by default. Any light replaces the default ones.",
       "sun(direction=[1, 2, 1], softness=0.2)\nsphere(1)\nplane(offset=-1)", light<Light::Kind::Sun>},
      {"lamp(; position, color, softness)",
       "A light at a point, which must be outside every shape. `color` and `softness` are as for `sun`. It "
       "has "
       "that colour at the camera's target, up to twice as much nearer, and fades with the square of the "
       "distance beyond.",
       "lamp(position=[2, 2, 1], color=2 * #fda)\nsphere(1)\nplane(offset=-1)", light<Light::Kind::Lamp>},
      {"background(color)", "The sky: a colour, or a function from a ray's unit direction to one.",
       "background(d => mix(#fdb, #48f, smoothstep(-0.5, 0.3, d.y)))\nsphere(1)", background},
      {"fog(; color, density)",
       "Fades distant things into `color`, which is by default the background's at the horizon. `density` is "
       "per unit of distance.",
       "fog(color=#cde, density=0.1)\nbox(0.3).repeat([2, 0, 2])", fog},
      {"quality(; steps, shadow_steps, ao_samples, antialias, bounces)",
       "The most steps of a ray and of a shadow ray, the samples of ambient occlusion, `antialias` by "
       "`antialias` rays "
       "a pixel, and the reflections followed. 0 turns shadows, occlusion or reflections off. The defaults "
       "are "
       "400, 160, 4, 1 and 1, with up to 8 times the steps where a field is steep.",
       "quality(antialias=2)\nbox(0.6)", quality},
  };
}

} // namespace sdfc
