#include "compiler/shader/lighting.hpp"

namespace sdfc {
namespace {

void define(Module& module, const char* name, std::vector<Function::Parameter> parameters,
            const Term& value) {
  Body body;
  body.give(value);
  module.add(Section::Light, {value->type, name, std::move(parameters)}, std::move(body));
}

void defineFog(const Fog& fog, ExprWriter& exprs, Module& module) {
  for (const auto& [name, value] : {std::pair{"FOG_COLOR", fog.color},
                                    {"FOG_DENSITY", fog.density},
                                    {"FOG_HEIGHT", fog.height},
                                    {"SHAFTS", fog.shafts}})
    if (value) exprs.setting(name, *value);
  const Term ray = variable("Ray", "ray"), way = variable("vec3", "ray"), p = variable("vec3", "p"),
             t = variable("float", "t"), density = variable("float", "FOG_DENSITY");
  define(module, "fogColor", {way}, fog.color ? variable("vec3", "FOG_COLOR") : call("horizonColor", {way}));
  define(module, "fogAt", {p}, fog.height ? call("groundFogAt", {p}) : density);
  define(module, "clarity", {ray, t},
         fog.height ? call("throughGroundFog", {ray, t}) : call("exp", {-t * density}));
  define(module, "sky", {ray},
         fog.height  ? call("skyThroughFog", {ray})
         : fog.color ? call("skyOverFog", {ray})
                     : call("background", {ray.member("vec3", "direction")}));
}

void defineSky(const Look& look, ExprWriter& exprs, Module& module) {
  const Term ray = variable("vec3", "ray");
  Body sky;
  sky.give(look.background
               ? exprs.write({{*look.background, "color"}}, {.body = &sky, .point = ray, .owner = "sky"})[0]
           : look.inStudio() ? call("studioBackdrop", {ray})
                             : call("daySky", {ray[1]}));
  module.add(Section::Light, {"vec3", "background", {ray}}, std::move(sky));
  exprs.setting("SKY_SAMPLES", integer(8), "for its blurred image");
}

void definePanorama(const Panorama& panorama, ShapeWriter& writer) {
  const Look& look = writer.plan.look;
  const Term ray = variable("vec3", "ray"), blur = variable("float", "blur"),
             skyBlur = variable("float", "skyBlur");
  for (const auto& [name, formula] : {std::pair{"ambient", panorama.ambient},
                                      {"intoPanorama", panorama.inward},
                                      {"fromPanorama", panorama.outward}}) {
    Body body;
    body.give(writer.exprs.write({{formula, "value"}}, {.body = &body, .point = ray, .owner = "sky"})[0]);
    writer.module.add(Section::Light, {"vec3", name, {ray}}, std::move(body));
  }
  if (look.tracesPaths) {
    const Term i = variable("int", "i");
    return define(writer.module, "skyNode", {i}, writer.buffers.store("skyTree", {look.importanceTree})(i));
  }
  Body body;
  const Term sharp = body.hold("sharp", skyBlur);
  body.assign(skyBlur, blur);
  const Term color =
      body.hold("blurred", writer.exprs.write({{panorama.rest, "color"}},
                                              {.body = &body, .point = ray, .owner = "sky"})[0]);
  body.assign(skyBlur, sharp);
  body.give(color);
  writer.module.add(Section::Light, {"vec3", "blurredSky", {ray, blur}, "The panorama without its suns."},
                    std::move(body));
}

void defineAmbient(const Look& look, ExprWriter& exprs, Module& module) {
  const Term n = variable("vec3", "n");
  if (const auto& around = look.surroundings) {
    exprs.setting("LIGHT_FROM_ABOVE", around->above);
    exprs.setting("LIGHT_FROM_BELOW", around->below);
    return define(module, "ambient", {n},
                  call("mix", {variable("vec3", "LIGHT_FROM_BELOW"), variable("vec3", "LIGHT_FROM_ABOVE"),
                               0.5 + 0.5 * n[1]}));
  }
  const auto& [mean, slopes, changes] = look.ambient;
  const Term linear = mean + n[0] * slopes[0] + n[1] * slopes[1] + n[2] * slopes[2];
  define(module, "ambient", {n},
         !look.background ? call("dayLight", {n[1]})
         : changes        ? call("skyLight", {n})
                          : call("max", {linear, 0.02}));
}

void defineFading(ShapeWriter& writer) {
  const Look& look = writer.plan.look;
  const Term ray = variable("Ray", "ray"), t = variable("float", "t"), far = variable("float", "FAR");
  // A still keeps more of a world that the user has lit.
  const double start = look.tracesPaths && !look.surroundings ? 0.5 : 0.15;
  define(writer.module, "fadeAt", {t}, call("smoothstep", {start * far, far, t}));
  Body body;
  const Term own = call("fadeAt", {t});
  if (const PlanNode* floors = writer.plan.matter.floors; floors && look.stage) {
    writer.exprs.setting("STAGE", *look.stage, "the floor fades out from about this radius");
    Scope scope = writer.entry(body, false);
    scope.point = body.hold("q", ray.member("vec3", "origin") + ray.member("vec3", "direction") * t);
    const Term stage = variable("float", "STAGE"), height = writer.value(*floors, scope);
    body.giveIf(infix(height, ">", 1.5 * call("toleranceAt", {ray, t})), own);
    body.give(call("max", {own, call("smoothstep",
                                     {0.8 * stage, 3.2 * stage,
                                      call("distance", {scope.point, variable("vec3", "CAMERA_TARGET")})})}));
  } else {
    body.give(own);
  }
  writer.module.add(Section::Light, {"float", "fadeOfHit", {ray, t}}, std::move(body));
}

void defineThroughAir(const Plan& plan, Module& module) {
  const Term ray = variable("Ray", "ray"), t = variable("float", "t"), weight = variable("vec3", "weight"),
             isFromEye = variable("bool", "isFromEye");
  Body body;
  const Term color = body.hold("color", plan.matter.halos ? call("throughHalos", {ray, t, weight, isFromEye})
                                                          : Term(Vec3(0)));
  if (plan.look.fog && plan.look.fog->shafts) {
    body.openIf(isFromEye);
    body.assign(color, color + call("shafts", {ray, t}));
    body.close();
  }
  if (!plan.matter.volumes.empty()) body.assign(color, color + call("throughVolumes", {ray, t, weight}));
  if (!plan.look.extent) body.assign(color, color + call("fadeOut", {ray, t, weight, isFromEye}));
  if (plan.look.fog) body.assign(color, color + call("throughFog", {ray, t, weight}));
  body.give(color);
  module.add(Section::Light,
             {"vec3",
              "throughAir",
              {ray, t, {weight, "inout"}, isFromEye},
              "Gives the light that is gathered up to t, and lowers the weight of what lies beyond."},
             std::move(body));
}

bool areEvenBalls(const Graph& graph, const std::vector<Luminaire>& luminaires) {
  const auto isEvenBall = [&](const AreaLights& run) {
    const Expr& size = graph[run.size];
    const bool isRound = size.op == Op::Vector
                             ? std::ranges::count(size.args, size.args[0]) == std::ssize(size.args) &&
                                   graph[size.args[0]].width == 1
                             : graph.isConstant(run.size, size.value.x);
    return run.solid == ProxySolid::Ellipsoid && isRound && graph.isConstant(run.lean, 0);
  };
  return std::ranges::all_of(luminaires,
                             [&](const Luminaire& own) { return std::ranges::all_of(own.runs, isEvenBall); });
}

} // namespace

int lightCount(const Plan& plan) {
  const int bundles = plan.look.tracesPaths ? 0 : shadowRaysFor(plan.matter.luminaires).count();
  return std::max(static_cast<int>(plan.look.lights.size()) + bundles, 1);
}

void defineLights(const Plan& plan, ExprWriter& exprs, Module& module) {
  const Look& look = plan.look;
  const Term i = variable("int", "i"), p = variable("vec3", "p"), n = variable("vec3", "n");
  std::vector<Term> lights;
  for (const PlacedLight& light : look.lights) {
    const Term place = exprs.perFrame(light.place, "light"),
               color = exprs.perFrame(light.color, "lightColor"),
               softness = exprs.perFrame(light.softness, "softness");
    lights.push_back(light.kind == Light::Kind::Sun ? call("sun", {place, color, softness})
                     : light.power
                         ? call("bulb", {place - p, color * exprs.perFrame(*light.power, "power"), softness,
                                         exprs.perFrame(light.range, "range")})
                         : call("lamp", {place - p, color, softness, exprs.perFrame(light.range, "range")}));
    if (light.aim && light.angle)
      lights.back() = call("spot", {lights.back(), exprs.perFrame(*light.aim, "aim"),
                                    exprs.perFrame(*light.angle, "angle"), softness});
  }
  for (const SkySpot& spot : look.skySpots)
    lights.push_back(
        call("sun", {exprs.perFrame(spot.direction, "brightSky"), Vec3(spot.brightness), spot.softness}));
  exprs.setting("SKY_SPOTS", integer(std::ssize(look.skySpots)),
                "bright parts of the background, which `lightAt` gives after the lights");
  const Term count = integer(std::ssize(lights));
  if (lights.empty()) lights.push_back(call("sun", {Vec3(0, 1, 0), Vec3(0), 0.1}));
  Body body;
  for (int at = 0; at + 1 < std::ssize(lights); ++at) body.giveIf(infix(i, "==", integer(at)), lights[at]);
  body.give(lights.back());
  if (look.tracesPaths || plan.matter.luminaires.empty())
    return module.add(Section::Light, {"Light", "lightAt", {i, p, n}}, std::move(body));

  module.add(Section::Light, {"Light", "sunOrLamp", {i, p}}, std::move(body));
  Body either;
  if (!look.lights.empty()) either.giveIf(infix(i, "<", count), call("sunOrLamp", {i, p}));
  either.give(call("bundledLight", {i - count, p, n}));
  module.add(Section::Light, {"Light", "lightAt", {i, p, n}}, std::move(either));
  exprs.setting("FIRST_BUNDLE", count, "the lights from this one on are shapes");
  exprs.setting("OWN_SHADOWS", integer(shadowRaysFor(plan.matter.luminaires).own));
  const bool lightsAir = !plan.matter.volumes.empty() || (look.fog && look.fog->shafts);
  exprs.setting("KEEPS_BUNDLES", boolean(look.shadowSteps > 0 && !lightsAir),
                "from a hit's shadows to its shading");
}

void defineAir(ShapeWriter& writer) {
  const Plan& plan = writer.plan;
  ExprWriter& exprs = writer.exprs;
  Module& module = writer.module;
  const Look& look = plan.look;
  defineSky(look, exprs, module);
  look.panorama ? definePanorama(*look.panorama, writer) : defineAmbient(look, exprs, module);
  defineFading(writer);
  exprs.setting("FADES_OUT", boolean(!look.extent));
  defineFog(look.fog.value_or(Fog{}), exprs, module);
  defineThroughAir(plan, module);
}

Switches lightSwitches(const Graph& graph, const Plan& plan, bool isLit, const Switches& others) {
  const Look& look = plan.look;
  const Matter& matter = plan.matter;
  const bool isLive = isLit && !look.tracesPaths, hasVolumes = !matter.volumes.empty();
  return {{"PATHS", look.tracesPaths},
          {"SHADOWS", isLive && look.shadowSteps > 0},
          {"OCCLUDES", isLive && look.occlusionSamples > 0},
          {"AREA_LIGHTS", !matter.luminaires.empty()},
          {"BALL_LIGHTS", isLive && areEvenBalls(graph, matter.luminaires)},
          {"VOLUMES", hasVolumes},
          {"DETAILED", !matter.luminaires.empty() || !matter.glass.empty() || hasVolumes ||
                           others.at("SUBSURFACE") || others.at("BUMPS")},
          {"SET_UP", look.surroundings || look.panorama},
          {"FOG", look.fog.has_value()},
          {"FOG_SHINES", look.fog && look.fog->shafts},
          {"AIR", look.fog || !look.extent || hasVolumes || matter.halos || look.isTransparent}};
}

void addLightingFiles(const Switches& switches, Module& module) {
  module.addFiles(Section::Light, "shader/glsl/light",
                  {"skies", "optics", "glass", "faces", "volumes", "area_light", "area_lights", "fog",
                   "sky_light", "dimming", "styles"},
                  switches);
  const bool branches = switches.at("REFLECTS") || switches.at("GLASS");
  if (switches.at("PATHS"))
    module.addFiles(Section::Light, "shader/glsl/paths",
                    {"sampler", "panorama", "emitters", "scatter", "media", "paths"}, switches);
  else
    module.addFiles(Section::Light, "shader/glsl/live",
                    {"luminaires", "shade", "air", branches ? "branches" : "plain"}, switches);
}

} // namespace sdfc
