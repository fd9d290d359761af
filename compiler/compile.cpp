#include "compiler/glsl/print.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/scene/print.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/targets/page.hpp"
#include "compiler/targets/raster.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

CameraPose cameraAt(const Scene& scene, const Look& look, const Moment& moment, const Orbit& orbit) {
  Instant instant{moment.time, {moment.mouse[0], moment.mouse[1]}};
  for (int i = 0; i < std::ssize(scene.params); ++i) {
    const auto set = moment.params.find(scene.params[i].name);
    if (set == moment.params.end()) continue;
    Vec4& value = instant.params[i] = Vec4(0);
    for (int part = 0; part < std::min<int>(4, std::ssize(set->second)); ++part)
      value[part] = set->second[part];
  }
  const Pose pose = orbitedCamera(scene, look, instant, orbit.yaw, orbit.pitch, orbit.zoom);
  const auto plain = [](Vec3 v) { return std::array{v.x, v.y, v.z}; };
  return {plain(pose.position), plain(pose.target), plain(pose.up), pose.fov, look.ortho};
}

std::string outputFor(const Compilation& job, const Plan& plan, Options options, std::string code) {
  switch (options.target) {
  case Target::Glsl: return desktopShader(code);
  case Target::Spirv: return vulkanShader(code);
  case Target::Html: {
    const SourceFile& main = job.sources[job.start.file];
    options.hostControls = true;
    return htmlPage({main.path.filename(), main.text, printShader(job.scene, plan, options).code, code,
                     job.result.params});
  }
  default: return code;
  }
}

void warnIfPastDirect3D(Compilation& job, std::string_view code) {
  constexpr std::size_t mostSlots = 4096;
  if (const std::size_t slots = arraySlotsIn(code); slots > mostSlots)
    job.warnings.push_back({job.start,
                            fmt::format("the shader will not run in a browser on Windows: its tables take {} "
                                        "array slots, and Direct3D allows {}",
                                        withCommas(slots), withCommas(mostSlots)),
                            "a `repeat` with a function of the cell varies its copies without a table, and a "
                            "mesh of lower `resolution` has a smaller one"});
}

} // namespace

Result compile(const Input& input, const Options& options) {
  return withScene(input, options, [&](Compilation& job) {
    Result& result = job.result;
    if (options.dump == Dump::Scene) {
      result.output = printScene(job.scene);
      return;
    }
    const Plan plan = planScene(job, options);
    if (options.dump == Dump::Plan) {
      result.output = printPlan(job.scene, plan);
      return;
    }
    ShaderText shader = printShader(job.scene, plan, options);
    if (options.target != Target::Glsl && options.target != Target::Spirv)
      warnIfPastDirect3D(job, shader.code);
    for (std::size_t i = 0; i < result.params.size(); ++i) result.params[i].shaderName = shader.paramNames[i];
    result.output = outputFor(job, plan, options, std::move(shader.code));
    result.camera = [scene = std::make_shared<const Scene>(std::move(job.scene)),
                     look = plan.look](const Moment& moment, const Orbit& orbit) {
      return cameraAt(*scene, look, moment, orbit);
    };
  });
}

const std::map<std::string, Target>& targetNames() {
  static const std::map<std::string, Target> names{{"shadertoy", Target::Shadertoy},
                                                   {"map", Target::Map},
                                                   {"glsl", Target::Glsl},
                                                   {"spirv", Target::Spirv},
                                                   {"html", Target::Html}};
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
  static const std::map<std::string, Form> names{{"auto", Form::Auto},     {"flat", Form::Flat},
                                                 {"guards", Form::Guards}, {"masks", Form::Masks},
                                                 {"tree", Form::Tree},     {"grid", Form::Grid}};
  return names;
}

std::string_view version() { return SDFC_VERSION; }

} // namespace sdfc
