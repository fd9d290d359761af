#include "compiler/library/call.hpp"
#include "compiler/scene/footprints.hpp"
#include "compiler/scene/presets.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {
namespace {

/// A number, or 1 or 0 for a boolean.
ExprId amountOf(const Call& call, const Arg& given) {
  Context& context = call.context;
  if (!isBoolean(context.graph, given.value)) return given.notNegative().number();
  return given.with(context.choose(context.toExpr(given.value, given.span), 1.0, 0.0, given.span)).number();
}

/// Makes it unlit, toon or shadow-only, if the call says so.
void stylize(const Call& call, Material& made) {
  Graph& graph = call.context.graph;
  const Arg unlit = call[10], ramp = call[11], shadowOnly = call[12];
  for (const auto& [given, channel] : {std::pair{unlit, Channel::Unlit}, {shadowOnly, Channel::ShadowOnly}}) {
    if (!given) continue;
    if (!isBoolean(graph, given.value)) given.reject("`true` or `false`");
    made.at(indexOf(channel)) = amountOf(call, given);
  }
  if (ramp) {
    if (!ramp.value.isFunction())
      ramp.reject("a function", "write `ramp=x => mix(#246, #fc8, step(0.4, x))`");
    const ExprId shade = ramp.resultFor({call.point(1, Op::Normal, lightOnSurface)}).inUnitRange().color();
    made[0] = call[0] ? graph.apply(Op::Multiply, {made[0], shade}) : shade;
    made[indexOf(Channel::Unlit)] = graph.constant(1.0);
  }
  // A style leaves no share for what is listed after it.
  const std::array<std::pair<Channel, const char*>, 5> rivals{{{Channel::ShadowOnly, "shadow_only"},
                                                               {Channel::Unlit, ramp ? "ramp" : "unlit"},
                                                               {Channel::Metallic, "metallic"},
                                                               {Channel::Reflect, "reflect"},
                                                               {Channel::Transmission, "transmission"}}};
  for (std::size_t style = 0; style < 2; ++style)
    for (const auto& [channel, name] : std::span(rivals).subspan(style + 1)) {
      const ExprId share = made.at(indexOf(rivals.at(style).first));
      ExprId& own = made.at(indexOf(channel));
      if (graph.isConstant(share, 0) || graph.isConstant(own, 0)) continue;
      if (graph.isConstant(share) && graph.isConstant(own))
        call.context.warn({call.span,
                           fmt::format("`{}` does nothing beside `{}`", name, rivals.at(style).second),
                           "to have some of each, `mix` two materials"});
      own = graph.apply(Op::Multiply, {own, graph.apply(Op::Subtract, {graph.constant(1.0), share})});
    }
}

Value material(Call& call) {
  Graph& graph = call.context.graph;
  Material made = plainMaterial(graph);
  const auto take = [&](Channel channel, const Arg& (Arg::*check)() const) {
    if (const Arg given = call[indexOf(channel)]) made.at(indexOf(channel)) = (given.*check)().number();
  };
  const Arg transmission = call[indexOf(Channel::Transmission)];
  if (transmission && !graph.isConstant(transmission.number(), 0)) {
    made[indexOf(Channel::Color)] = graph.constant(Vec3(1));
    made[indexOf(Channel::Roughness)] = graph.constant(0.0);
  }
  if (call[0]) made[0] = call[0].inUnitRange().color();
  for (const Channel share : {Channel::Roughness, Channel::Metallic, Channel::Reflect, Channel::Transmission})
    take(share, &Arg::fraction);
  for (const Channel amount : {Channel::Specular, Channel::Subsurface}) take(amount, &Arg::notNegative);
  for (const Channel divisor : {Channel::Ior, Channel::Depth}) take(divisor, &Arg::positive);
  if (call[indexOf(Channel::Reflect)] && !call[indexOf(Channel::Roughness)])
    made[indexOf(Channel::Polish)] = graph.constant(1.0);
  if (const Arg emission = call[indexOf(Channel::Emission)])
    made[indexOf(Channel::Emission)] = emission.glow(made[0]);
  ExprId& opacity = made[indexOf(Channel::Opacity)];
  if (call.context.widthOf(call[0].value) == 4) opacity = graph.component(call[0].vector(4), 3);
  if (call[13]) opacity = graph.apply(Op::Multiply, {opacity, call[13].fraction().number()});
  stylize(call, made);
  return made;
}

Value setting(const Call& call, std::function<void(Scene&)> apply, bool repeatable = false) {
  return std::make_shared<const SettingAction>(
      SettingAction{call.builtin.name, repeatable, std::move(apply)});
}

Value camera(Call& call) {
  CameraSetting made{.span = call.span};
  if (call[0]) made.position = call[0].vector(3);
  if (call[1]) made.target = call[1].inSpace(call.context.widthOf(call[1].value) == 2 ? 2 : 3);
  if (call[2]) made.up = call[2].direction(3).vector(3);
  if (const Arg fov = call[3]) {
    const auto* known = fov.ofWidth(1).as<Numbers>();
    if (known && (known->value.x <= 0 || known->value.x >= std::numbers::pi))
      fov.reject("between 0 and `180deg`", "angles are radians; write degrees as `40deg`");
    made.fov = fov.number();
  }
  if (call[4]) made.ortho = call[4].settledBoolean();
  if (call[5]) made.aperture = call[5].notNegative().number();
  if (call[6]) made.focus = call[6].with(call[6].ofWidth(1)).positive().number();
  if (call[7]) made.orbits = call[7].settledBoolean();
  if (call[8]) made.height = call[8].positive().number();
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
  if constexpr (Kind == Light::Kind::Lamp) {
    if (call[3]) made.power = call[3].notNegative().number();
    if (call[4]) made.aim = call[4].direction(3).vector(3);
    if (const Arg angle = call[5]) {
      const auto* known = angle.ofWidth(1).as<Numbers>();
      if (known && (known->value.x <= 0 || known->value.x > 2 * std::numbers::pi))
        angle.reject("above 0 and at most `360deg`", "angles are radians; write degrees as `40deg`");
      made.angle = angle.number();
    }
  }
  return setting(
      call, [made](Scene& scene) { scene.lights.push_back(made); }, true);
}

Value setUp(Preset preset) {
  return std::make_shared<const SettingAction>(
      SettingAction{"studio` or `daylight", false, [preset = std::move(preset)](Scene& scene) {
                      scene.lights.insert(scene.lights.end(), preset.lights.begin(), preset.lights.end());
                      scene.surroundings = preset.surroundings;
                    }});
}

Value studio(Call& call) { return setUp(studioPreset(call.context.graph)); }

Value daylight(Call& call) {
  const Arg direction = call[0] ? call[0] : call[0].with(Numbers{{-0.5, 0.65, 0.55, 0}, 3});
  return setUp(daylightPreset(call.context.graph, direction.direction(3).vector(3)));
}

Value background(Call& call) {
  const ExprId color =
      (call[0].value.isFunction() ? call[0].resultFor({call.point(3)}) : call[0]).inUnitRange().color();
  return setting(call, [color, backdrop = call[0].sampler()](Scene& scene) {
    scene.background = color;
    scene.backdrop = backdrop;
  });
}

Value fog(Call& call) {
  Fog made;
  if (call[0]) made.color = call[0].inUnitRange().color();
  if (call[1]) made.density = call[1].notNegative().number();
  if (call[2]) made.height = call[2].positive().number();
  if (const Arg shafts = call[3]) {
    const ExprId strength = amountOf(call, shafts);
    if (!call.context.graph.isConstant(strength, 0)) made.shafts = strength;
  }
  return setting(call, [made](Scene& scene) { scene.fog = made; });
}

Value post(Call& call) {
  Post made{.span = call.span};
  if (const Arg effect = call[0]) {
    if (!effect.value.isFunction())
      effect.reject("a function", "write `post((color, uv) => ...)`, or name a setting: `post(exposure=1)`");
    const ExprId color = effect.resultForSome({call.point(3), call.point(2, Op::Normal)}).color();
    Graph& graph = call.context.graph;
    made.effects = {graph[color].isSampled ? filtered(graph, color, screenFootprint(graph)) : color};
  }
  if (call[1])
    made.exposure =
        call[1].require([](double x) { return std::abs(x) <= 40; }, "from -40 to 40 stops").number();
  if (call[2]) made.tonemap = static_cast<Post::Tonemap>(call[2].oneOf({"default", "agx", "none"}));
  if (call[3]) made.bloom = call[3].notNegative().number();
  if (call[4]) made.vignette = call[4].fraction().number();
  if (made.bloom && call.context.graph.isConstant(*made.bloom, 0)) made.bloom.reset();
  const bool isOnlyEffect = call[0] && !call[1] && !call[2] && !call[3] && !call[4];
  return std::make_shared<const SettingAction>(
      SettingAction{isOnlyEffect ? "effect" : "post", isOnlyEffect, [made, isOnlyEffect](Scene& scene) {
                      std::vector<ExprId> effects = scene.post.effects;
                      effects.insert(effects.end(), made.effects.begin(), made.effects.end());
                      if (!isOnlyEffect) scene.post = made;
                      scene.post.effects = std::move(effects);
                    }});
}

Value quality(Call& call) {
  Quality made{.span = call.span};
  if (call[0]) made.steps = call[0].settledCount(1, 100'000);
  if (call[1]) made.shadowSteps = call[1].settledCount(0, 100'000);
  if (call[2]) made.aoSamples = call[2].settledCount(0, 64);
  if (call[3]) made.antialias = call[3].settledCount(1, 8);
  if (call[4]) made.bounces = call[4].settledCount(0, 256);
  if (call[5]) made.tracesPaths = call[5].oneOf({"live", "path"}) == 1;
  if (call[6]) made.denoises = call[6].settledBoolean();
  return setting(call, [made](Scene& scene) { scene.quality = made; });
}

} // namespace

std::vector<Builtin> lookBuiltins() {
  return {
      {"material(; color, roughness, metallic, reflect, emission, transmission, ior, depth, specular, "
       "subsurface, unlit, ramp, shadow_only, opacity)",
       "A surface for `paint`: by default a grey of `roughness` 0.45. `metallic` and `reflect`, the share "
       "that is a "
       "mirror, run from 0 to 1. A mirror is blurred only by a `roughness` that you give. `emission` is a "
       "colour, or "
       "a number that multiplies `color`; it lights other things only in path tracing. `transmission=1` "
       "makes glass, "
       "which is white and smooth unless you say otherwise: it bends light by `ior` (1.5), `roughness` "
       "frosts it, and "
       "light that goes `depth` (1) through it is multiplied by `color`. `specular` (1) scales the gloss of "
       "a non-metal, "
       "and `subsurface` is how far light bleeds through wax or skin. `unlit=true` shows `color` as it is. "
       "`ramp`, a function `x => color` of the light that the surface gets, gives toon shading. "
       "`shadow_only=true` shows the background, darkened by the shadows that fall on it. "
       "`opacity`, or a colour's fourth part, lets the shapes below show through in a 2D scene, and the "
       "paint below on a solid.",
       "torus(1, 0.4).paint(material(color=#fc5, metallic=1, roughness=0.2))\n"
       "sphere(0.55).paint(material(transmission=1, color=#8df))",
       material},
      {"camera(; position, target, up, fov, ortho, aperture, focus, orbit, height)",
       "Places the camera; what is left out is chosen to frame the scene. `fov` is the full vertical angle, "
       "and "
       "`ortho=true` turns perspective off. A lens of radius `aperture` blurs what is not at the distance "
       "`focus`, "
       "which is by default the target's. Dragging the mouse orbits about `target`, unless `orbit=false`. A "
       "2D scene takes a `target` and a `height`, the units that show from bottom to top.",
       "camera(position=[3, 2, 4], target=[0, 0, 0], fov=30deg)\nbox(0.6)", camera},
      {"sun(; direction, color, softness)",
       "A distant light; `direction` points at it. A white of 1 is daylight. `softness` is a shadow's blur "
       "over its "
       "distance, 0.06 by default. Any light replaces the default ones.",
       "sun(direction=[1, 2, 1], softness=0.2)\nsphere(1)\nplane(offset=-1)", light<Light::Kind::Sun>},
      {"lamp(; position, color, softness, power, direction, angle)",
       "A light at a point, which must be outside every opaque shape. `color` and `softness` are as for "
       "`sun`. With "
       "`power`, a matte white at a distance d shows `color * power / d^2`. Without, it has its colour at "
       "the "
       "camera's target, up to twice as much nearer, and fades with the square of the distance beyond. "
       "With `direction`, the way that it points, or `angle`, its cone's full width, it is a spot light; by "
       "default it points at the camera's target, and is `45deg` wide.",
       "lamp(position=[2, 2, 1], color=2 * #fda)\nsphere(1)\nplane(offset=-1)", light<Light::Kind::Lamp>},
      {"studio()",
       "A soft key light, a fill and a rim light, with soft boxes overhead and a dark backdrop. A "
       "`background` "
       "replaces the boxes and the backdrop.",
       "studio()\ntorus(1, 0.4).paint(#e63)\nplane(offset=-0.4)", studio},
      {"daylight(direction?)",
       "A sun and its sky, which redden as it nears the horizon. `direction` points at the sun. A "
       "`background` replaces the sky.",
       "daylight([-1, 0.25, 0.3])\nsphere(1).paint(#fff)\nplane(offset=-1)", daylight},
      {"background(color)",
       "The sky: a colour, a function from a ray's unit direction to one, or an `image` of a panorama, which "
       "lights the scene. In a 2D scene the function gets the point, and an image fills the canvas.",
       "background(d => mix(#fdb, #48f, smoothstep(-0.5, 0.3, d.y)))\nsphere(1)", background},
      {"fog(; color, density, height, shafts)",
       "Fades distant things into `color`, which is by default the background's at the horizon. `density` is "
       "per unit of distance. With `height`, that is the density at y = 0, and it falls by a factor of e "
       "over each "
       "`height` above. `shafts`, `true` or a strength, makes the lights shine in the fog, with shadows.",
       "fog(color=#cde, density=0.1)\nbox(0.3).repeat([2, 0, 2])", fog},
      {"post(effect?; exposure, tonemap, bloom, vignette)",
       "Develops the picture. `bloom` spreads bright light, and 1 is strong. `exposure` is in stops. "
       "`vignette`, from 0 "
       "to 1, darkens the corners. `tonemap` is `\"default\"`, `\"agx\"` or `\"none\"`. Last comes `effect`, "
       "a function "
       "`(color, uv) => ...` of the linear colour and the place, from [0, 0] at the bottom left to [1, 1]. "
       "Several "
       "calls that have only an effect run in the order written; the settings go in one call.",
       "post(exposure=0.5, vignette=0.6)\npost((color, uv) => color * [1, 0.9, 0.7])\nsphere(1)", post},
      {"quality(; steps, shadow_steps, ao_samples, antialias, bounces, render, denoise)",
       "The most steps of a ray and of a shadow ray, the samples of ambient occlusion, `antialias` by "
       "`antialias` rays "
       "a pixel, and the reflections followed. 0 turns shadows, occlusion or reflections off. The defaults "
       "are "
       "400, 160, 4 and 1 bounce, with up to 8 times the steps where a field is steep. Without `antialias`, "
       "edges get more rays and a picture at rest goes on improving; with an `aperture` it is 4. "
       "`render=\"path\"` traces paths, of 32 `bounces` by default, where the target has buffers. "
       "`denoise=false` leaves their noise in.",
       "quality(antialias=2)\nbox(0.6)", quality},
  };
}

} // namespace sdfc
