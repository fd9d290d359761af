#include "compiler/shader/lighting.hpp"

#include "compiler/analysis/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {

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
  }
  if (!look.tracesPaths && !plan.matter.glows.pieces.empty()) {
    std::vector starts{integer(0)};
    for (const int end : plan.matter.glows.groupEnds) starts.push_back(integer(end));
    exprs.setting("FIRST_GLOW", integer(std::ssize(lights)), "the lights from this one on are shapes");
    Body body;
    Term first = starts.back();
    for (std::size_t at = starts.size() - 1; at-- > 0;)
      first = choose(infix(i, "==", integer(static_cast<int>(lights.size() + at))), starts[at], first);
    body.give(first);
    module.add(Section::Light, {"int", "firstPiece", {i}}, std::move(body));
    lights.push_back(call("glow", {i, p, n}));
  }
  if (lights.empty()) lights.push_back(call("sun", {Vec3(0, 1, 0), Vec3(0), 0.1}));
  Body body;
  for (int at = 0; at + 1 < std::ssize(lights); ++at) body.giveIf(infix(i, "==", integer(at)), lights[at]);
  body.give(lights.back());
  module.add(Section::Light, {"Light", "lightAt", {i, p, n}}, std::move(body));
}

void defineAir(const Look& look, ExprWriter& exprs, Module& module) {
  const Term ray = variable("vec3", "ray"), n = variable("vec3", "n");
  Body sky, ambient;
  sky.give(look.background ? exprs.write({{*look.background, "color"}}, {.body = &sky, .point = ray})[0]
                           : call("daySky", {ray[1]}));
  module.add(Section::Light, {"vec3", "background", {ray}}, std::move(sky));
  const auto& [mean, slopes, brightest] = look.ambient;
  const Term linear = mean + n[0] * slopes[0] + n[1] * slopes[1] + n[2] * slopes[2];
  ambient.give(!look.background ? call("dayLight", {n[1]})
               : brightest      ? call("skyLight", {n, *brightest})
                                : call("max", {linear, 0.02}));
  module.add(Section::Light, {"vec3", "ambient", {n}}, std::move(ambient));
  if (!look.fog) return;
  const Fog& fog = *look.fog;
  if (fog.color) exprs.setting("FOG_COLOR", exprs.perFrame(*fog.color, "fog"));
  exprs.setting("FOG_DENSITY", exprs.perFrame(fog.density.value(), "density"));
  if (fog.height) exprs.setting("FOG_HEIGHT", exprs.perFrame(*fog.height, "height"));
  if (fog.shafts) exprs.setting("SHAFTS", exprs.perFrame(*fog.shafts, "shafts"));
}

Switches lightSwitches(const Plan& plan, bool isLit, const Switches& others) {
  const Look& look = plan.look;
  const Matter& matter = plan.matter;
  const bool isLive = isLit && !look.tracesPaths, hazy = !matter.hazes.empty();
  return {{"PATHS", look.tracesPaths},
          {"SHADOWS", isLive && look.shadowSteps > 0},
          {"OCCLUDES", isLive && look.occlusionSamples > 0},
          {"STARTS_IN_GLASS", matter.startsInGlass},
          {"GLOWS", !matter.glows.pieces.empty()},
          {"HALOS", matter.halos.has_value()},
          {"HAZES", hazy},
          {"ENDLESS_HAZE",
           std::ranges::any_of(matter.hazes, [](const Haze& haze) { return !haze.region.box.finite(); })},
          {"DIMS", look.shadowSteps > 0 && (hazy || !matter.glass.empty())},
          {"DETAILED", !matter.glows.pieces.empty() || !matter.glass.empty() || hazy ||
                           others.at("SUBSURFACE") || others.at("BUMPS")},
          {"FOG", look.fog.has_value()},
          {"FOG_COLORED", look.fog && look.fog->color},
          {"FOG_THINS", look.fog && look.fog->height},
          {"FOG_SHINES", look.fog && look.fog->shafts},
          {"ENDLESS", !look.extent},
          {"AIR", look.fog || !look.extent || hazy || matter.halos}};
}

void addLightingFiles(const Switches& switches, Module& module) {
  module.addFiles(Section::Light, "shader/glsl/light", {"matter", "glows", "fog"}, switches);
  if (switches.at("PATHS"))
    module.addFiles(Section::Light, "shader/glsl/paths", {"sampler", "emitters", "scatter", "media", "paths"},
                    switches);
  else
    module.addFiles(Section::Light, "shader/glsl/live",
                    {"dimming", "shade", "air", switches.at("BRANCHES") ? "branches" : "plain"}, switches);
}

} // namespace sdfc
