#include "compiler/pipeline.hpp"

#include "compiler/cpu/exprs.hpp"
#include "compiler/interpret/interpret.hpp"
#include "compiler/look/camera.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/big_stack.hpp"
#include "compiler/source/report.hpp"
#include "compiler/syntax/parser.hpp"

namespace sdfc {
namespace {

std::vector<double> componentsOf(Vec4 value, int width) {
  std::vector<double> components(width);
  for (int i = 0; i < width; ++i) components[i] = value[i];
  return components;
}

Param publicParam(const SceneParam& param) {
  const int width = param.value.width;
  return {.name = param.name,
          .shaderName = param.name,
          .type = static_cast<Param::Type>(param.type),
          .value = componentsOf(param.value.value, width),
          .low = param.range ? componentsOf(param.range->low, width) : std::vector<double>(),
          .high = param.range ? componentsOf(param.range->high, width) : std::vector<double>(),
          .step = param.step,
          .live = param.live,
          .inDegrees = param.inDegrees};
}

void runStages(Compilation& job, const Input& input, const Options& options,
               const std::function<void(Compilation&)>& finish) {
  const std::uint32_t file =
      input.text ? job.sources.add(input.path, *input.text) : job.sources.read(input.path);
  job.start = {file, 0, 0};
  if (options.dump == Dump::Ast) {
    job.result.output = printTree(parse(job.sources, file));
    return;
  }
  MeshStore meshes(options.meshTextures, options.progress);
  job.scene = interpret(job.sources, meshes, file,
                        {.defines = options.defines, .camera = options.camera, .remarks = &job.warnings});
  job.warnings.insert(job.warnings.end(), meshes.warnings.begin(), meshes.warnings.end());
  job.warnings.insert(job.warnings.end(), job.scene.warnings.begin(), job.scene.warnings.end());
  for (VolumeTexture& texture : meshes.textures)
    job.result.textures.push_back({texture.uniform,
                                   {texture.size.x, texture.size.y, texture.size.z},
                                   texture.channels,
                                   std::move(texture.texels)});
  for (const SceneParam& param : job.scene.params) job.result.params.push_back(publicParam(param));
  if (options.antialias > 0) job.scene.quality.antialias = std::min(options.antialias, 8);
  job.scene.camera.turn = {options.turn[0], options.turn[1], options.turn[2]};
  normalize(job.scene);
  if (options.optimize) optimize(job.scene);
  finish(job);
}

} // namespace

Diagnostic diagnosticOf(const Sources& sources, const Problem& problem, Diagnostic::Severity severity) {
  const bool warning = severity == Diagnostic::Severity::Warning;
  Diagnostic diagnostic{.severity = problem.isRemark ? Diagnostic::Severity::Note : severity,
                        .message = problem.message,
                        .help = problem.help,
                        .text = report(sources, problem, {warning, false}),
                        .coloredText = report(sources, problem, {warning, true})};
  if (problem.span.file == Span::noFile) return diagnostic;
  const SourceFile& file = sources[problem.span.file];
  const LineColumn begin = file.placeOf(problem.span.begin), end = file.placeOf(problem.span.end);
  diagnostic.file = file.path.string();
  diagnostic.line = begin.line;
  diagnostic.column = begin.column;
  diagnostic.endLine = end.line;
  diagnostic.endColumn = end.column;
  return diagnostic;
}

PlanOptions planOptionsFor(const Options& options) {
  PlanOptions chosen{.optimize = options.optimize,
                     .forRays = options.target != Target::Map,
                     .showsField = options.view == View::Slice,
                     .hostCamera = isRaster(options.target)};
  chosen.isLit = chosen.forRays && (options.view == View::Shaded || options.view == View::Evals);
  chosen.isShaded = chosen.forRays && options.view == View::Shaded;
  chosen.hostZooms = options.hostControls && chosen.forRays && !chosen.hostCamera;
  chosen.hostLights = options.target == Target::Object;
  chosen.isTransparent = options.transparent;
  chosen.develops = options.view == View::Shaded && !options.linear;
  if (options.render != Render::Auto || options.view != View::Shaded)
    chosen.tracesPaths = options.render == Render::Path && options.view == View::Shaded;
  if (options.target == Target::Tabs) chosen.room = Room::Tabs;
  if (options.hostBuffers && options.target == Target::Shadertoy) chosen.room = Room::Host;
  chosen.bindsImages = chosen.room == Room::Host || chosen.hostCamera;
  chosen.hasRoomierTarget = chosen.room == Room::OneTab && chosen.forRays;
  for (const auto& [name, form] : formNames())
    if (form == options.form && form != Form::Auto) chosen.form = name;
  return chosen;
}

Plan planScene(Compilation& job, const Options& options) {
  Plan plan = makePlan(job.scene, planOptionsFor(options));
  for (Problem& warning : plan.warnings) {
    if (warning.span.file == Span::noFile) warning.span = job.start;
    job.warnings.push_back(warning);
  }
  return plan;
}

Instant instantOf(const Scene& scene, const Moment& moment) {
  Instant instant{moment.time, {moment.mouse[0], moment.mouse[1]}};
  for (int i = 0; i < std::ssize(scene.params); ++i) {
    const auto set = moment.params.find(scene.params[i].name);
    if (set == moment.params.end()) continue;
    Vec4& value = instant.params[i] = Vec4(0);
    for (int part = 0; part < std::min<int>(4, std::ssize(set->second)); ++part)
      value[part] = set->second[part];
    if (const auto& range = scene.params[i].range) value = glm::clamp(value, range->low, range->high);
  }
  return instant;
}

CameraPose cameraAt(const Scene& scene, const Look& look, const Moment& moment, const Orbit& orbit) {
  const Instant instant = instantOf(scene, moment);
  Pose pose = orbitedCamera(scene, look, instant, orbit.yaw, orbit.pitch, orbit.zoom);
  if (look.flat) {
    const double height = ExprEvaluator(scene, instant)(look.flat->view).y * std::exp2(-orbit.zoom);
    pose.position = pose.target + Vec3(0, 0, height / (2 * std::tan(pose.fov / 2)));
  }
  const auto plain = [](Vec3 v) { return std::array{v.x, v.y, v.z}; };
  return {plain(pose.position), plain(pose.target), plain(pose.up), pose.fov, look.ortho};
}

Result withScene(const Input& input, const Options& options,
                 const std::function<void(Compilation&)>& finish) {
  Compilation job;
  std::vector<Problem> faults;
  try {
    onBigStack([&] { runStages(job, input, options, finish); });
  } catch (CompileErrors& errors) {
    faults = std::move(errors.all);
  } catch (CompileError& error) {
    faults.push_back(std::move(error.problem));
  } catch (const std::bad_alloc&) {
    job.scene = {};
    faults.push_back({job.start, "out of memory"});
  } catch (const std::runtime_error& error) {
    faults.push_back({job.start, error.what()});
  }
  Result result = std::move(job.result);
  for (const Problem& warning : job.warnings)
    result.diagnostics.push_back(diagnosticOf(job.sources, warning, Diagnostic::Severity::Warning));
  for (Problem& fault : faults) {
    if (fault.span.file == Span::noFile) fault.span = job.start;
    result.diagnostics.push_back(diagnosticOf(job.sources, fault, Diagnostic::Severity::Error));
  }
  result.ok = faults.empty();
  if (!result.ok) result.output.clear();
  result.files = job.sources.dependencies();
  return result;
}

} // namespace sdfc
