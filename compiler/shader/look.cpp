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
                         look.lights.size()));
  exprs.setting("BOUNCES", integer(look.bounces));
  exprs.setting("ANTIALIAS", integer(look.antialias), "samples along each side of a pixel");
  module.add(Section::Settings, "float evals;\nfloat stepsTaken;");
}

void defineLights(const Look& look, ExprWriter& exprs, Module& module) {
  const Term i = variable("int", "i"), p = variable("vec3", "p"), ray = variable("vec3", "ray");
  Body lights;
  for (int at = 0; at < std::ssize(look.lights); ++at) {
    const PlacedLight& light = look.lights[at];
    const Term place = exprs.perFrame(light.place, "light"),
               color = exprs.perFrame(light.color, "lightColor"),
               softness = exprs.perFrame(light.softness, "softness");
    const bool isLast = at + 1 == std::ssize(look.lights);
    if (!isLast) lights.openIf(infix(i, "==", integer(at)));
    lights.give(light.kind == Light::Kind::Sun ? call("sun", {place, color, softness})
                                               : call("lamp", {place - p, color, softness, light.range}));
    if (!isLast) lights.close();
  }
  module.add(Section::Light, {"Light", "lightAt", {i, p}}, std::move(lights));

  Body sky;
  sky.give(look.background ? exprs.write({{*look.background, "color"}}, {.body = &sky, .point = ray})[0]
                           : call("daySky", {ray[1]}));
  module.add(Section::Light, {"vec3", "background", {ray}}, std::move(sky));
  if (!look.fog) return;
  if (look.fog->color) exprs.setting("FOG_COLOR", exprs.perFrame(*look.fog->color, "fog"));
  exprs.setting("FOG_DENSITY", exprs.perFrame(look.fog->density.value(), "density"));
}

} // namespace sdfc
