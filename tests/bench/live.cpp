#include "tests/bench/live.hpp"

#include "compiler/pipeline.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/syntax/parser.hpp"
#include "tests/bench/report.hpp"

namespace bench {
namespace {

/// With each `param` as a `let` of the same value. The scene must have no fault of syntax.
sdfc::Input withParamsFolded(const sdfc::Input& scene) {
  sdfc::Sources sources;
  const std::uint32_t file = sources.add(scene.path, scene.text.value_or(""));
  const sdfc::SyntaxTree tree = sdfc::parse(sources, file);
  const std::string& text = sources[file].text;
  std::string folded;
  std::size_t copied = 0;
  for (const sdfc::Node* statement : tree.root->children) {
    if (statement->kind != sdfc::NodeKind::Param) continue;
    const std::uint32_t name = (*statement)[0].span.begin, valueEnd = (*statement)[1].span.end;
    folded.append(text, copied, statement->span.begin - copied)
        .append("let ")
        .append(text, name, valueEnd - name);
    copied = statement->span.end;
  }
  return {scene.path, folded.append(text, copied)};
}

std::string fixedShaderOf(const sdfc::Input& scene, const Settings& settings) {
  const sdfc::Options options = optionsOf(settings);
  return outputOf(sdfc::withScene(withParamsFolded(scene), options, [&](sdfc::Compilation& job) {
    for (const sdfc::SceneParam& param : job.scene.params)
      if (param.live)
        throw sdfc::CompileError(param.span, "`--live` cannot fold a param of an imported file");
    // A light with nothing set is the default one.
    if (job.scene.lights.empty()) job.scene.lights.emplace_back();
    for (sdfc::Light& light : job.scene.lights) light.softness = job.scene.graph.constant(0.0);
    const sdfc::Plan plan = sdfc::planScene(job, options);
    job.result.output = sdfc::printShader(job.scene, plan, options).code;
  }));
}

} // namespace

void printLiveCosts(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table({"Frame ms", "Fixed ms", "Ratio"});
  std::vector<double> ratios;
  for (const Heat& heat : heats) {
    if (!heat.scene) continue;
    const std::vector<Measured> both =
        race({shaderOf(*heat.scene, settings), fixedShaderOf(*heat.scene, settings)}, settings.method);
    const Measured &written = both[0], &fixed = both[1];
    keepPicture(heat.name, written.image, settings);
    keepPicture(heat.name + "-fixed", fixed.image, settings);
    ratios.push_back(written.frameSeconds / fixed.frameSeconds);
    table.print(heat.name,
                {milliseconds(written.frameSeconds), milliseconds(fixed.frameSeconds), ratio(ratios.back())});
  }
  if (ratios.size() > 1) table.print("Geometric mean", {"", "", ratio(geometricMean(ratios))});
}

} // namespace bench
