#include "compiler/shader/shader.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/glsl/files.hpp"
#include "compiler/glsl/literals.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/glsl/wrap.hpp"
#include "compiler/shader/fields.hpp"
#include "compiler/shader/flat.hpp"
#include "compiler/shader/inputs/samplers.hpp"
#include "compiler/shader/lighting.hpp"
#include "compiler/shader/materials.hpp"
#include "compiler/shader/matter.hpp"
#include "compiler/shader/passes.hpp"
#include "compiler/shader/picture.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/tidy/tidy.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

std::vector<std::string> paramNamesOf(const Scene& scene, const std::set<std::string>& kept) {
  // Legal names are taken first, so that a renamed param never displaces one.
  std::set<std::string> taken;
  for (const SceneParam& param : scene.params) taken.insert(param.name);
  std::vector<std::string> names;
  std::set<std::string> given = kept;
  for (const SceneParam& param : scene.params) {
    std::string name = legalName(param.name);
    for (int number = 2; given.contains(name) || (name != param.name && taken.contains(name)); ++number)
      name = legalName(fmt::format("{}_{}", legalName(param.name), number));
    names.push_back(*given.insert(name).first);
  }
  return names;
}

/// Returns them by their marked names.
std::vector<Term> defineParams(const Scene& scene, const std::vector<std::string>& names, bool asUniforms,
                               Module& module) {
  std::vector<Term> marked;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const SceneParam& param = scene.params[i];
    const bool isBoolean = param.type == SceneParam::Type::Boolean;
    marked.push_back(
        variable(isBoolean ? "bool" : vectorType(param.value.width), module.names.param(names[i])));
    if (!param.live) continue;
    const Term value = isBoolean         ? boolean(param.value.value.x != 0)
                       : param.inDegrees ? constantTerm(param.value)
                                         : Term(param.value);
    const auto end = [&](Vec4 numbers) {
      return print(param.inDegrees ? constantTerm({numbers, param.value.width})
                                   : Numbers{numbers, param.value.width});
    };
    std::string range = param.range && !isBoolean
                            ? fmt::format("from {} to {}", end(param.range->low), end(param.range->high))
                            : "";
    if (const Term color = colorTerm(param.value.value);
        param.type == SceneParam::Type::Color && color->kind == Term::Kind::Noted)
      range = fmt::format("{}, {}", color->text, range);
    module.add(Section::Params, printComment(param.comment ? *param.comment : "") +
                                    (asUniforms ? printGlobal("uniform", marked.back(), {},
                                                              fmt::format("{}{}{}", print(value),
                                                                          range.empty() ? "" : ", ", range))
                                                : printGlobal("const", marked.back(), value, range)));
  }
  return marked;
}

Switches marchingSwitches(const Plan& plan, const Options& options) {
  return {{"RELAXED", plan.relaxed},           {"STEEP", isSteep(plan)},
          {"LAYERS", plan.matter.hasLayers()}, {"UNROLLS", plan.unrolls && options.target != Target::Map},
          {"ONE_CALL", plan.oneCall},          {"CONES", plan.buffers.marchesCones}};
}

/// Packed numbers cannot be edited, and a packed index finds rows by what was worked out from those.
bool isEditable(const Plan& plan) { return plan.tableWords == 0; }

void addGuide(const Plan& plan, Module& module) {
  module.notes[Section::Scene] =
      isEditable(plan)
          ? "Before you move or resize a shape, make CULLING false, or it is cut off at its old bounding box."
          : "A shape that you move or resize here is cut off at its old bounding box. Compile it again.";
  module.notes[Section::Paint] =
      "The same shapes again, with their paint. Colours are linear, and the hex beside each is sRGB.";
}

/// What the fixed GLSL asks with a plain `if`. Only the branch that is taken is printed.
std::map<std::string, Term> knownValues(const Graph& graph, const Plan& plan, const Channels& channels,
                                        const Options& options) {
  const Look& look = plan.look;
  std::map<std::string, Term> values{
      {"ORBITS", boolean(look.orbits)},
      {"HAS_FLOOR", boolean(look.floor.has_value())},
      {"HAS_WALLS", boolean(look.hasWalls && (look.orbits || options.hostControls))},
      {"BACKS_OUT", boolean(!plan.startsInside && !look.ortho && plan.backsOut)},
      {"SMOOTHS", boolean(look.smooths)},
      {"REFINES", boolean(refinesAtRest(plan, options))},
      {"DENOISES", boolean(look.denoises)},
      {"TRANSPARENT", boolean(look.isTransparent)},
      {"KEEPS_RADIANCE", boolean(look.flat ? changesColors(plan, options) : keepsRadiance(plan, options))},
      {"PACKS_UNLIT", boolean(packsUnlit(plan, options, channels))},
      {"PANORAMA", boolean(look.panorama.has_value())},
      {"IN_STUDIO", boolean(look.inStudio())},
      {"SKY_HAS_DETAIL", boolean(!look.surroundings && !look.panorama && look.background &&
                                 graph[*look.background].reads & reads::point)},
      {"AIMS_AT_SKY", boolean(!look.skySpots.empty())}};
  values.merge(styleValues(graph, plan, channels));
  if (!look.isTransparent) values["opacity"] = 1.0;
  if (isLibrary(options.target) || look.flat || !isEditable(plan)) values["CULLING"] = boolean(true);
  return values;
}

void tidyShader(const Plan& plan, const std::map<std::string, Term>& values,
                const std::vector<std::string>& roots, Module& module) {
  const Kinds kinds{"kind",
                    {{"CROSSING", "ForRay"},
                     {"SHADOW", "ForShadow"},
                     {"NORMAL", "ForNormal"},
                     {"OCCLUSION", "ForOcclusion"}}};
  tidy(module, roots, values, plan.oneCall ? Kinds{} : kinds);
}

std::vector<std::string> entryPointsOf(Target target) {
  if (target == Target::Object) return {"map", "meet", "farSide"};
  return {"map", target == Target::Map ? "surface" : isRaster(target) ? "main" : "mainImage"};
}

void defineSettings(const Plan& plan, ExprWriter& exprs, Module& module) {
  const Look& look = plan.look;
  exprs.setting("CONTOUR", significant(look.size / 12, 1));
  exprs.setting("STEPS", integer(look.steps), "the most that a ray takes");
  exprs.setting("SHADOW_STEPS", integer(look.shadowSteps));
  exprs.setting("OCCLUSION_SAMPLES", integer(std::max((look.occlusionSamples + 3) / 4 * 4, 4)),
                "a multiple of 4");
  exprs.setting("LIGHTS", integer(lightCount(plan)), "how many `lightAt` gives");
  exprs.setting("BOUNCES", integer(look.bounces));
  exprs.setting("ANTIALIAS", integer(look.antialias), "samples along each side of a pixel");
  module.add(Section::Settings, "float evals;\nfloat stepsTaken;");
}

void addMarchingFiles(const Switches& switches, Module& module) {
  module.addFiles(Section::Settings, "shader/glsl", {"constants"}, switches);
  module.addFiles(Section::Shapes, "shader/glsl", {"basics"}, switches);
  module.addFiles(Section::Shapes, "glsl", {"words"}, switches);
  module.addFiles(Section::Buffers, "shader/glsl", {"buffers"}, switches);
  module.addFiles(Section::Shapes, "primitives/glsl",
                  {"flat", "solids", "polyhedra", "curved", "blends", "fillet", "noise"}, switches);
  module.addFiles(Section::Shapes, "shader/glsl",
                  {"reliable", "operators", "nearness", "cuts", "srgb", "layers", "paint", "footprint"},
                  switches);
  module.addFiles(Section::Shapes, "image", {"wraps"}, switches);
  module.addFiles(Section::Shapes, "outline", {"curves"}, switches);
  module.addFiles(Section::Marching, "shader/glsl", {"ray", "segment", "steep", "relax", "march"}, switches);
  module.addFiles(Section::Light, "shader/glsl", {"sampling", "hit"}, switches);
  module.addFiles(Section::Marching, "shader/glsl", {"examine"}, switches);
}

/// A loop of its own, since Direct3D would compile all the shapes a second time before it saw that they are
/// not asked.
void addPartMarch(Switches switches, bool isSteep, bool tracesPaths, Module& module) {
  switches["STEEP"] = isSteep;
  switches["RELAXED"] = isSteep || tracesPaths;
  const auto forPart = [](std::string_view name) {
    if (name == "field" || name == "steepField") return std::string("partField");
    return std::string(name == "march" ? "marchPart" : name);
  };
  const std::string code = renamed(withSwitches("shader/glsl/march.glsl", switches), forPart);
  module.add(Section::Marching,
             "// As `march`, through one copy or row.\n" + code.substr(code.find("void marchPart")));
}

} // namespace

ShaderText printShader(const Scene& scene, const Plan& plan, const Options& options) {
  const bool mapOnly = options.target == Target::Map;
  // Shadertoy's buffers declare the first, and hosts set the others.
  std::set<std::string> kept;
  if (plan.room != Room::OneTab) kept = {"outColor", "sdfcTables"};
  if (options.hostControls) kept.emplace("framesAtRest");
  for (const Sampler& sampler : scene.graph.samplers)
    if (sampler.kind == Sampler::Kind::Image && !sampler.packed) kept.insert(uniformOf(sampler));
  ShaderText shader{.heading = scene.comment ? wrapped(printComment(*scene.comment)) + '\n' : "",
                    .paramNames = paramNamesOf(scene, kept)};
  Module module;
  for (const std::string& name : kept) module.names.fresh(name);
  const std::vector<Term> params =
      defineParams(scene, shader.paramNames, options.hostControls || options.uniformParams, module);
  ExprWriter exprs(scene.graph, module, params);
  exprs.namesPi = !isLibrary(options.target);
  const bool isFlat = plan.look.flat.has_value();
  const bool isLit = !mapOnly && !isFlat && (options.view == View::Shaded || options.view == View::Evals);
  Channels channels = mapOnly  ? Channels{0, 1, 2, 3, 4}
                      : isFlat ? Channels{0}
                      : isLit  ? paintedChannels(scene.graph, plan)
                               : Channels{};
  if (scene.isFlat && !channels.empty() && channels.back() != indexOf(Channel::Opacity))
    channels.push_back(indexOf(Channel::Opacity));
  ShapeWriter shapes(scene.graph, plan, module, exprs, channels, options.view == View::Evals && !mapOnly);
  Switches switches = marchingSwitches(plan, options);
  switches.merge(materialSwitches(scene.graph, plan, channels));
  switches.merge(lightSwitches(scene.graph, plan, isLit, switches));
  switches.merge(pictureSwitches(plan, options, switches));

  defineSamplers(shapes);
  if (mapOnly) {
    defineSurface(shapes, false);
  } else if (isFlat) {
    defineFlatScene(shapes);
    definePost(plan.look.post, exprs, module);
  } else {
    if (isEditable(plan))
      exprs.setting("CULLING", boolean(true), "make it false to move or resize shapes by hand");
    if (plan.optimized) addGuide(plan, module);
    defineCamera(plan.look, options.view == View::Slice, exprs);
    defineSettings(plan, exprs, module);
  }
  defineSubsets(shapes);
  if (isLit) {
    defineLights(plan, exprs, module);
    defineAir(shapes);
    definePost(plan.look.post, exprs, module);
    defineMaterials(shapes, switches);
    defineMatter(shapes);
  }
  defineFields(shapes, !mapOnly && !isFlat, options.view == View::Steps);
  switches.merge(shapes.switches);
  switches["ANIMATED"] = exprs.isAnimated();
  exprs.finish();
  addMarchingFiles(switches, module);
  if (marchesParts(plan)) addPartMarch(switches, shapes.hasSteepParts, plan.look.tracesPaths, module);
  for (const auto& [path, section] : shapes.files)
    module.add(section, withSwitches(fmt::format("{}.glsl", path), switches));
  if (!isFlat) addLightingFiles(switches, module);
  addPictureFiles(scene.graph, plan, options, switches, channels, module);

  std::vector<std::string> roots = entryPointsOf(options.target);
  std::vector<std::string> liveParams;
  for (std::size_t i = 0; i < params.size(); ++i)
    if (scene.params[i].live) liveParams.push_back(params[i]->text);
  roots.insert(roots.end(), liveParams.begin(), liveParams.end());
  const std::vector<BufferPass> passes =
      shapes.buffers.finish(exprs, params, packsUnlit(plan, options, channels));
  shader.tables = std::move(shapes.buffers.texture);
  shader.leastPixels = shapes.buffers.leastPixels;
  std::vector<std::string> allRoots = roots;
  allRoots.emplace_back("extra");
  // Tools ask the plain views about rays of their own.
  if (!mapOnly && options.view != View::Shaded) allRoots.emplace_back("render");
  for (const BufferPass& pass : passes) allRoots.push_back(pass.entry);
  tidyShader(plan, knownValues(scene.graph, plan, channels, options), allRoots, module);
  if (!passes.empty()) {
    linkPasses(module, plan, passes, roots, liveParams, shader);
    return shader;
  }
  const std::string prefix = isLibrary(options.target) ? options.prefix : "";
  const std::string code = module.link(roots, prefix), settings = channelSettings(code, plan.channels);
  shader.code = fmt::format("{}// Made by sdfc.{}\n{}{}", shader.heading,
                            mapOnly || isRaster(options.target) ? ""
                            : plan.look.orbits ? " Paste it into Shadertoy's Image tab, and drag to orbit."
                                               : " Paste it into Shadertoy's Image tab.",
                            settings.empty() ? "" : wrapped(fmt::format("// Set {}.\n", settings)), code);
  shader.slots = arraySlotsIn(shader.code);
  for (std::string& name : shader.paramNames) name = legalName(fmt::format("{}{}", prefix, name));
  return shader;
}

} // namespace sdfc
