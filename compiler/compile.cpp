#include "compiler/pipeline.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/scene/print.hpp"
#include "compiler/shader/inputs/samplers.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/targets/page.hpp"
#include "compiler/targets/raster.hpp"
#include "compiler/targets/tabs.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

decltype(Result::camera) cameraOf(Scene planned, const Look& look) {
  return [scene = std::make_shared<const Scene>(std::move(planned)),
          look](const Moment& moment, const Orbit& orbit) { return cameraAt(*scene, look, moment, orbit); };
}

/// What a host must know to draw it, beside its code.
void describeForHost(const Graph& graph, const Plan& plan, ShaderText& shader, Result& result) {
  result.tracesPaths = plan.look.tracesPaths;
  result.orbits = plan.look.orbits;
  if (shader.tables) result.textures.push_back(std::move(*shader.tables));
  result.images = imageTexturesOf(graph);
  result.channels = channelInputsOf(graph, plan.channels);
  result.keys = keysReadIn(graph);
}

/// The page runs the scene with buffers, and gives the single tab to copy.
std::string pageFor(const Compilation& job, Scene unplanned, Options options, const std::string& singleTab) {
  options.target = Target::Shadertoy;
  options.hostControls = options.hostBuffers = true;
  const Plan plan = makePlan(unplanned, planOptionsFor(options));
  ShaderText own = printShader(unplanned, plan, options);
  Result drawn{.ok = true, .output = std::move(own.code), .params = job.result.params};
  describeForHost(unplanned.graph, plan, own, drawn);
  drawn.camera = cameraOf(std::move(unplanned), plan.look);
  drawn.buffers = std::move(own.buffers);
  const SourceFile& main = job.sources[job.start.file];
  return htmlPage(main.path.filename(), main.text, singleTab, drawn);
}

/// Warns of tables that Windows refuses, and points out a single tab that buffers would help much.
void judgeRoom(Compilation& job, const Plan& plan, std::size_t slots, Target target) {
  constexpr std::size_t mostSlots = 4096, manySlots = 1500, manyMoving = 200;
  const bool isOneTab = target == Target::Shadertoy && plan.room == Room::OneTab;
  if (slots > mostSlots)
    job.warnings.push_back(
        {job.start,
         fmt::format("the shader{} will not run in a browser on Windows: its tables take {} array slots, and "
                     "Direct3D allows {}",
                     target == Target::Html ? " that the page copies for Shadertoy" : "", withCommas(slots),
                     withCommas(mostSlots)),
         std::string(isOneTab || target == Target::Html ? "`--target tabs` has four times the room; " : "") +
             "a `repeat` with a function of the cell varies its copies without a table, and text, an SVG "
             "file or a mesh takes less with fewer curves or a lower `resolution`"});
  else if (isOneTab && plan.buffers.movingRows >= manyMoving)
    job.result.note = fmt::format(
        "`--target tabs` would place these {} moving shapes once a frame, and draw them much sooner",
        withCommas(plan.buffers.movingRows));
  else if (isOneTab && slots > manySlots)
    job.result.note = fmt::format(
        "`--target tabs` would spare each pixel on Windows a copy of {} array slots", withCommas(slots));
}

/// Says what a host that lights one hit for each ray cannot show.
void judgeObject(Compilation& job, const Plan& plan) {
  constexpr const char* help = "`--target webgl` draws it, as a pass over the whole screen";
  if (!plan.matter.glass.empty())
    job.warnings.push_back({job.start, "in an object that the host lights, glass is opaque", help});
  if (!plan.matter.volumes.empty())
    job.warnings.push_back({job.start, "an object that the host lights leaves out volumes", help});
}

/// Says what the target cannot do of the scene's look.
void judgeLook(Compilation& job, const Plan& plan, const Options& options) {
  if (options.target == Target::Html || (options.view != View::Shaded && options.target != Target::Map))
    return;
  const Scene& scene = job.scene;
  constexpr const char* help = "`--target tabs`, `--target html` and `sdfview` have them";
  // A 2D picture is exact already.
  if (options.render == Render::Path && !plan.look.tracesPaths && !scene.isFlat)
    throw CompileError(job.start, "path tracing needs buffers, and this target has none", help);
  if (options.target == Target::Object) judgeObject(job, plan);
  if (isLibrary(options.target)) return;
  if (options.render == Render::Auto && scene.quality.tracesPaths && !plan.look.tracesPaths && !scene.isFlat)
    job.warnings.push_back({scene.quality.span,
                            "path tracing needs buffers, so this shader draws the live picture",
                            fmt::format("{}; `--render live` asks for this one", help)});
  if (plan.look.aperture && isRaster(options.target))
    job.warnings.push_back({scene.camera.span,
                            "this target takes its camera from the host, so it has no `aperture`",
                            "blur by the depth that it writes"});
  if (scene.post.bloom && !plan.buffers.blooms && !options.linear && job.result.note.empty())
    job.result.note =
        fmt::format("bloom needs {}, so here {}",
                    plan.room == Room::OneTab ? "the buffers of `--target tabs`" : "two free channels",
                    scene.isFlat ? "it is left out" : "a halo round what glows stands in for it");
}

} // namespace

Result compile(const Input& input, const Options& options) {
  return withScene(input, options, [&](Compilation& job) {
    if (options.uniformParams && (options.target == Target::Shadertoy || options.target == Target::Tabs))
      throw CompileError(job.start, "Shadertoy has no uniforms for params", "choose another target");
    if (options.target == Target::Object && job.scene.isFlat)
      throw CompileError(job.start, "an object must be a solid, and this scene is 2D",
                         "give it a thickness, as with `.extrude(0.1)`");
    if (options.target == Target::Object && options.view != View::Shaded)
      throw CompileError(job.start, "an object has no views, since its host draws it");
    Result& result = job.result;
    if (options.dump == Dump::Scene) {
      result.output = printScene(job.scene);
      return;
    }
    std::optional<Scene> unplanned;
    if (options.target == Target::Html) unplanned = job.scene;
    const Plan plan = planScene(job, options);
    if (options.dump == Dump::Plan) {
      result.output = printPlan(job.scene, plan);
      return;
    }
    Options printed = options;
    // The page has uniforms anyway, and this is the shader that it copies for Shadertoy.
    printed.uniformParams &= options.target != Target::Html;
    ShaderText shader = printShader(job.scene, plan, printed);
    if (options.target != Target::Glsl && options.target != Target::Spirv)
      judgeRoom(job, plan, shader.slots, options.target);
    judgeLook(job, plan, options);
    describeForHost(job.scene.graph, plan, shader, result);
    for (std::size_t i = 0; i < result.params.size(); ++i) result.params[i].shaderName = shader.paramNames[i];
    switch (options.target) {
    case Target::Glsl: result.output = desktopShader(shader.code); break;
    case Target::Webgl: result.output = webglShader(shader.code); break;
    case Target::Spirv: result.output = vulkanShader(shader.code, result.images); break;
    case Target::Object:
      result.output = std::move(shader.code);
      for (ImageTexture& image : result.images) image.uniform.insert(0, options.prefix);
      break;
    case Target::Html:
      result.output = pageFor(job, std::move(unplanned.value()), options, shader.code);
      break;
    case Target::Tabs:
      result.tabs = tabsOf(shader, plan);
      result.output = tabsJson(job.sources[job.start.file].path.stem().string(), result.tabs, plan.channels);
      break;
    default: result.output = std::move(shader.code); result.buffers = std::move(shader.buffers);
    }
    result.camera = cameraOf(std::move(job.scene), plan.look);
  });
}

const std::map<std::string, Target>& targetNames() {
  static const std::map<std::string, Target> names{
      {"shadertoy", Target::Shadertoy}, {"map", Target::Map},      {"glsl", Target::Glsl},
      {"spirv", Target::Spirv},         {"html", Target::Html},    {"tabs", Target::Tabs},
      {"webgl", Target::Webgl},         {"object", Target::Object}};
  return names;
}

const std::map<std::string, View>& viewNames() {
  static const std::map<std::string, View> names{{"shaded", View::Shaded},   {"silhouette", View::Silhouette},
                                                 {"normals", View::Normals}, {"depth", View::Depth},
                                                 {"steps", View::Steps},     {"slice", View::Slice},
                                                 {"evals", View::Evals}};
  return names;
}

const std::map<std::string, Form>& formNames() {
  static const std::map<std::string, Form> names{
      {"auto", Form::Auto}, {"flat", Form::Flat}, {"guards", Form::Guards}, {"masks", Form::Masks},
      {"tree", Form::Tree}, {"grid", Form::Grid}, {"pruned", Form::Pruned}};
  return names;
}

const std::map<std::string, Render>& renderNames() {
  static const std::map<std::string, Render> names{{"live", Render::Live}, {"path", Render::Path}};
  return names;
}

std::string_view version() { return SDFC_VERSION; }

} // namespace sdfc
