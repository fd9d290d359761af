#include "compiler/shader/picture.hpp"

#include "compiler/shader/shader.hpp"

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

Switches pictureSwitches(const Plan& plan, const Options& options, const Switches& others) {
  const Look& look = plan.look;
  const Post& post = look.post;
  const bool dithers =
      others.at("BLURS") || others.at("VOLUMES") || plan.matter.halos || others.at("FOG_SHINES");
  return {{"ORTHO", look.ortho || options.view == View::Slice},
          {"FRAMED", look.frameWidth.has_value()},
          {"LENS", look.aperture.has_value()},
          {"ANTIALIASED", look.antialias > 1},
          {"SAMPLED", look.antialias > 1 || look.aperture},
          {"PLACES", dithers || look.aperture || post.vignette || !post.effects.empty()},
          {"KEPT", plan.buffers.forPicture > 0},
          {"LINEAR", options.linear},
          {"UNDEVELOPED", options.linear || plan.buffers.forPicture > 0},
          {"BLOOMS", plan.buffers.blooms},
          {"EXPOSES", post.exposure.has_value()},
          {"VIGNETTES", post.vignette.has_value()},
          {"ROLLS_OFF", post.tonemap == Post::Tonemap::Default},
          {"AGX", post.tonemap == Post::Tonemap::Agx},
          {"EFFECTS", !post.effects.empty()},
          {"HOST_CONTROLS", options.hostControls},
          {"VULKAN_CLIP", options.target == Target::Spirv}};
}

void addPictureFiles(const Options& options, const Switches& switches, Module& module) {
  const auto add = [&](std::string_view folder, std::initializer_list<std::string_view> names) {
    module.addFiles(Section::Picture, folder, names, switches);
  };
  add("shader/glsl/picture", {"develop", "heat"});
  for (const auto& [name, view] : viewNames())
    if (view == options.view) add("shader/glsl/views", {name});
  if (isRaster(options.target))
    add("targets", {"raster"});
  else
    add("shader/glsl/picture", {"camera", "cones", switches.at("PATHS") ? "paths" : "picture"});
  if (switches.at("KEPT")) add("shader/glsl/picture", {"bloom", "kept"});
}

} // namespace sdfc
