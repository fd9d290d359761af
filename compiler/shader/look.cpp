#include "compiler/shader/look.hpp"

#include "compiler/plan/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {

void defineCamera(const Look& look, bool facesSlice, ExprWriter& exprs) {
  Term position = exprs.perFrame(look.position, "camera"), up = exprs.perFrame(look.up, "up");
  const Term target = exprs.perFrame(look.target, "target");
  if (facesSlice) {
    position = target + call("vec3", {0.0, 0.0, call("distance", {position, target})});
    up = Vec3(0, 1, 0);
  }
  exprs.setting("CAMERA_POSITION", position);
  exprs.setting("CAMERA_TARGET", target);
  exprs.setting("CAMERA_UP", up.constant() ? glm::normalize(Vec3(*up.constant())) : call("normalize", {up}));
  exprs.setting("CAMERA_FOV", exprs.perFrame(look.fov, "fov"));
  if (look.frameWidth)
    exprs.setting("FRAME_WIDTH", *look.frameWidth, "a picture that is narrower for its height zooms out");
  if (!look.aperture) return;
  exprs.setting("APERTURE", exprs.perFrame(*look.aperture, "aperture"));
  exprs.setting("FOCUS", look.focus ? exprs.perFrame(*look.focus, "focus") : 0.0, "0 for the target");
}

void defineSettings(const Plan& plan, ExprWriter& exprs, Module& module) {
  const Look& look = plan.look;
  exprs.setting("SIZE", look.size);
  exprs.setting("FAR", look.far, look.extent ? "" : "the view fades out here");
  exprs.setting("OCCLUSION_REACH", look.occlusionReach,
                plan.optimized ? "shapes are culled for these reaches: lower them freely," : "");
  exprs.setting("PENUMBRA_REACH", look.penumbraReach,
                plan.optimized ? "but raising them can show the bounds" : "");
  exprs.setting("SKIN", significant(4e-6 * look.size, 1), "what is thinner is not drawn");
  exprs.setting("CONTOUR", significant(look.size / 12, 1));
  module.add(Section::Settings,
             fmt::format("const int STEPS = {}, SHADOW_STEPS = {}, OCCLUSION_SAMPLES = {}, LIGHTS = {};",
                         look.steps, look.shadowSteps, std::max((look.occlusionSamples + 3) / 4 * 4, 4),
                         look.lights.size() + (look.tracesPaths ? 0 : plan.matter.glows.groupEnds.size()) +
                             (look.lights.empty() && plan.matter.glows.groupEnds.empty() ? 1 : 0)));
  exprs.setting("BOUNCES", integer(look.bounces));
  exprs.setting("ANTIALIAS", integer(look.antialias), "samples along each side of a pixel");
  module.add(Section::Settings, "float evals;\nfloat stepsTaken;");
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
                     : light.power ? call("bulb", {place - p, color * exprs.perFrame(*light.power, "power"),
                                                   softness, light.range})
                                   : call("lamp", {place - p, color, softness, light.range}));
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

void definePost(const Post& post, ExprWriter& exprs, Module& module) {
  for (const auto& [name, stem, value] : {std::tuple{"EXPOSURE", "exposure", post.exposure},
                                          {"BLOOM", "bloom", post.bloom},
                                          {"VIGNETTE", "vignette", post.vignette}})
    if (value) exprs.setting(name, exprs.perFrame(*value, stem));
  Body body;
  const Term color = body.reserve("vec3", "color"), uv = body.reserve("vec2", "uv");
  for (const ExprId effect : post.effects)
    body.assign(color, exprs.write({{effect, "graded"}}, {.body = &body, .point = color, .normal = uv})[0]);
  body.give(color);
  module.add(Section::Picture, {"vec3", "effects", {color, uv}}, std::move(body));
}

} // namespace sdfc
