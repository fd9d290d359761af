#include "compiler/pipeline.hpp"
#include "compiler/scene/print.hpp"

namespace sdfc {

Result compile(const Input& input, const Options& options) {
  return withScene(input, options, [&](Compilation& job) {
    if (options.dump == Dump::Scene) {
      job.result.output = printScene(job.scene);
      return;
    }
    throw CompileError(job.start, "this build has no back end");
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
