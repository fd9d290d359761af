#include "compiler/shader/picture.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/shader/shader.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Term opacity() { return variable("float", "opacity"); }
Term unlitShare() { return variable("float", "unlitShare"); }

/// From radiance to what the screen shows. An unlit share is spared the tone mapping.
Term developed(const Post& post, Term color, Body& body, bool knowsUnlit) {
  const Term place = variable("vec2", "screenPlace");
  if (post.exposure || post.vignette || !post.effects.empty() || knowsUnlit)
    color = body.named("color", color);
  if (post.exposure)
    body.assign(color, color * call("exp2", {call("clamp", {variable("float", "EXPOSURE"), -40.0, 40.0})}));
  if (post.vignette) body.assign(color, color * call("vignetteAt", {place}));
  Term mapped = post.tonemap == Post::Tonemap::Default ? call("rollOff", {color})
                : post.tonemap == Post::Tonemap::Agx   ? call("agx", {color})
                                                       : call("max", {color, 0.0});
  if (knowsUnlit) mapped = call("mix", {mapped, call("clamp", {color, 0.0, 1.0}), unlitShare()});
  if (post.effects.empty()) return call("toSrgb", {mapped});
  const Term uv = place / variable("vec3", "iResolution").swizzle("xy");
  body.assign(color, call("vec3", "effects", {mapped, uv}));
  return call("toSrgb", {call("max", {call("finite", {color}), 0.0})});
}

/// The same where the radiance may have been multiplied by `opacity`, as the result then is.
Term shown(const Look& look, const Term& color, Body& body, bool knowsUnlit) {
  if (!look.isTransparent) return developed(look.post, color, body, knowsUnlit);
  body.assign(opacity(), call("opacityWithGlow", {color, opacity()}));
  body.assign(color, color / call("max", {opacity(), 1e-6}));
  return opacity() * call("clamp", {developed(look.post, color, body, knowsUnlit), 0.0, 1.0});
}

/// The hook of hooks/view.glsl, for the shaded view.
void defineShadedView(const Plan& plan, const Options& options, const Channels& channels, bool skyHasImage,
                      Module& module) {
  const Look& look = plan.look;
  const bool hasUnlit = has(channels, Channel::Unlit);
  const Term ray = variable("Ray", "ray"), t = variable("float", "t");
  Term light = call("radiance", {ray, t});
  Body body;
  if (hasUnlit) body.assign(unlitShare(), 0.0);
  // A ray's spread is 8% of a pixel. Paths do their own filtering.
  if (skyHasImage)
    body.assign(variable("float", "skyBlur"), look.tracesPaths ? 0.0 : 12.5 * ray.member("float", "spread"));
  if (look.isTransparent) {
    body.assign(opacity(), 1.0);
    light = body.hold("color", light);
    body.assign(light, call("max", {light - (1.0 - opacity()) * call("sky", {ray}), 0.0}));
  }
  if (packsUnlit(plan, options, channels)) {
    const Term rays = variable("vec2", "unlitRays");
    light = body.hold("color", light);
    body.assign(rays, rays + call("vec2", {call("clamp", {unlitShare(), 0.0, 1.0}), 1.0}));
  }
  body.give(keepsRadiance(plan, options) ? call("finite", {light}) : shown(look, light, body, hasUnlit));
  module.add(Section::Picture, {"vec3", "render", {ray, {t, "out"}}}, std::move(body));
}

/// Where a buffer holds the picture.
void defineLastPass(const Plan& plan, const Options& options, const Switches& switches,
                    const Channels& channels, Module& module) {
  const Look& look = plan.look;
  const Term result = variable("vec4", "fragColor"), place = variable("vec2", "fragCoord");
  const bool develops = keepsRadiance(plan, options) && !options.linear;
  const bool knowsUnlit = develops && has(channels, Channel::Unlit),
             isPacked = packsUnlit(plan, options, channels);
  const bool readsAlpha = look.isTransparent || (knowsUnlit && !isPacked);
  Body body;
  if (switches.at("ANIMATED") && develops) body.run(call("animate", {}));
  if (switches.at("PLACES") && develops) body.assign(variable("vec2", "screenPlace"), place);
  const char* reader = look.denoises                    ? "denoised"
                       : look.tracesPaths && readsAlpha ? "pathsAt"
                                                        : "keptPicture";
  Term kept = call(reader, {call("ivec2", {place})});
  if (readsAlpha) {
    kept = body.hold("kept", kept);
    body.assign(look.isTransparent ? opacity() : unlitShare(), kept[3]);
  }
  if (isPacked && !look.denoises)
    body.assign(unlitShare(), call("float", "keptUnlit", {call("ivec2", {place})}));
  // Of what covers the pixel, and not of all of it.
  if (isPacked && look.isTransparent)
    body.assign(unlitShare(), unlitShare() / call("max", {opacity(), call("max", {unlitShare(), 1e-6})}));
  Term color = body.hold("color", kept.swizzle("xyz"));
  if (plan.buffers.blooms)
    body.assign(color,
                color + 0.5 * call("max", {variable("float", "BLOOM"), 0.0}) * call("bloomAt", {place}));
  if (develops) color = shown(look, color, body, knowsUnlit);
  body.assign(result, call("vec4", {color, opacity()}));
  module.add(Section::Picture, {"void", "mainImage", {{result, "out"}, {place, "in"}}}, std::move(body));
}

/// The same for a 2D scene, whose `picture` is in the screen's colours already.
void defineFlatEntry(const Plan& plan, const Options& options, bool isAnimated, Module& module) {
  const Term result = variable("vec4", "fragColor"), place = variable("vec2", "fragCoord");
  Body body;
  if (isAnimated) body.run(call("animate", {}));
  body.assign(result, call("picture", {place}));
  if (changesColors(plan, options)) {
    body.assign(variable("vec2", "screenPlace"), place);
    if (plan.look.isTransparent) body.assign(opacity(), result[3]);
    Term color = body.hold(
        "color", opacity() * call("fromSrgb", {result.swizzle("xyz") / call("max", {opacity(), 1e-6})}));
    if (!keepsRadiance(plan, options)) color = shown(plan.look, color, body, false);
    body.assign(result, call("vec4", {color, opacity()}));
  }
  module.add(Section::Picture,
             {"void", plan.buffers.blooms ? "drawPicture" : "mainImage", {{result, "out"}, {place, "in"}}},
             std::move(body));
  if (!isRaster(options.target)) return;
  // Vulkan counts rows from the top.
  module.add(
      Section::Picture,
      fmt::format("void main() {{\n  vec2 place = gl_FragCoord.xy - iViewportOrigin;\n  mainImage(sdfcColor, "
                  "{});\n}}",
                  options.target == Target::Spirv ? "vec2(place.x, iResolution.y - place.y)" : "place"));
}

void defineSampling(bool hostRefines, Module& module) {
  module.add(Section::Settings,
             {"#ifndef HW_PERFORMANCE\n#define HW_PERFORMANCE 1\n#endif\n"
              "const bool SMOOTH_EDGES = HW_PERFORMANCE > 0; // with up to four rays a pixel",
              {"SMOOTH_EDGES"}});
  module.add(Section::Light, hostRefines ? "uniform float framesAtRest;" : "float framesAtRest;");
}

} // namespace

bool keepsRadiance(const Plan& plan, const Options& options) {
  return options.linear || plan.look.tracesPaths || plan.buffers.blooms;
}

bool packsUnlit(const Plan& plan, const Options& options, const Channels& channels) {
  const bool isInAlpha = plan.look.tracesPaths && !plan.look.isTransparent;
  return has(channels, Channel::Unlit) && keepsRadiance(plan, options) && !options.linear && !isInAlpha;
}

bool changesColors(const Plan& plan, const Options& options) {
  const Post& post = plan.look.post;
  return keepsRadiance(plan, options) || post.exposure || post.vignette || !post.effects.empty() ||
         post.tonemap != Post::Tonemap::None;
}

bool refinesAtRest(const Plan& plan, const Options& options) {
  return plan.buffers.refines || (plan.look.refines && options.hostControls);
}

void defineCamera(const Look& look, bool facesSlice, ExprWriter& exprs) {
  const Term up = facesSlice ? Term(Vec3(0, 1, 0)) : exprs.perFrame(look.up, "up");
  if (facesSlice) {
    const Term position = exprs.perFrame(look.position, "camera"),
               target = exprs.perFrame(look.target, "target");
    exprs.setting("CAMERA_POSITION", target + call("vec3", {0.0, 0.0, call("distance", {position, target})}));
  } else {
    exprs.setting("CAMERA_POSITION", look.position);
  }
  exprs.setting("CAMERA_TARGET", look.target);
  exprs.setting("CAMERA_UP", up.constant() ? glm::normalize(Vec3(*up.constant())) : call("normalize", {up}));
  exprs.setting("CAMERA_FOV", look.fov);
  if (look.floor) exprs.setting("CAMERA_FLOOR", *look.floor, "a drag keeps the camera above this");
  exprs.setting("FRAME_WIDTH", look.frameWidth.value_or(0),
                "a picture that is narrower for its height zooms out");
  if (!look.aperture) return;
  exprs.setting("APERTURE", *look.aperture);
  exprs.setting("FOCUS", look.focus ? exprs.perFrame(*look.focus, "focus") : 0.0, "0 for the target");
}

void definePost(const Post& post, ExprWriter& exprs, Module& module) {
  for (const auto& [name, value] :
       {std::pair{"EXPOSURE", post.exposure}, {"BLOOM", post.bloom}, {"VIGNETTE", post.vignette}})
    if (value) exprs.setting(name, *value);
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
          {"LENS", look.aperture.has_value()},
          {"HOST_CONTROLS", options.hostControls},
          {"SAMPLED", look.antialias > 1 || look.aperture},
          {"PLACES", dithers || look.aperture || post.vignette || !post.effects.empty()}};
}

void addPictureFiles(const Graph& graph, const Plan& plan, const Options& options, const Switches& switches,
                     const Channels& channels, Module& module) {
  const auto add = [&](std::string_view folder, std::initializer_list<std::string_view> names) {
    module.addFiles(Section::Picture, folder, names, switches);
  };
  const bool isKept = plan.buffers.forPicture > 0;
  add("shader/glsl/picture", {"develop", "heat"});
  if (plan.look.flat) {
    add("shader/glsl/picture", {"flat", "bloom"});
    defineFlatEntry(plan, options, switches.at("ANIMATED"), module);
    if (isKept) defineLastPass(plan, options, switches, channels, module);
    return;
  }
  const std::optional<ExprId>& sky = plan.look.background;
  if (options.view == View::Shaded)
    defineShadedView(plan, options, channels, sky && graph[*sky].reads & reads::normal, module);
  for (const auto& [name, view] : viewNames())
    if (view == options.view && view != View::Shaded) add("shader/glsl/views", {name});
  if (options.target == Target::Object) return add("targets", {"object"});
  if (isRaster(options.target)) {
    module.add(Section::Picture, printGlobal("const", variable("float", "CLIP_NEAR"),
                                             options.target == Target::Spirv ? 0.0 : -1.0));
    return add("targets", {"raster"});
  }
  add("shader/glsl/picture", {"camera", "cones"});
  defineSampling(options.hostControls && !plan.buffers.refines, module);
  const std::string entry = withSwitches(plan.look.tracesPaths ? "shader/glsl/picture/paths.glsl"
                                         : plan.look.smooths   ? "shader/glsl/picture/smooth.glsl"
                                                               : "shader/glsl/picture/picture.glsl",
                                         switches);
  // What goes between a live frame and its buffer.
  const char* keeper = plan.buffers.refines                                            ? "refine"
                       : !plan.look.tracesPaths && packsUnlit(plan, options, channels) ? "frame"
                                                                                       : nullptr;
  module.add(Section::Picture,
             isKept ? withStem(entry, "mainImage", keeper ? "drawFrame" : "drawPicture") : entry);
  if (!isKept) return;
  add("shader/glsl/picture", {"bloom", "tally", "denoise", "unlit"});
  if (keeper) add("shader/glsl/picture", {keeper});
  defineLastPass(plan, options, switches, channels, module);
}

} // namespace sdfc
