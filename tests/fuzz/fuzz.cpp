// A libFuzzer target over the whole compiler, from source text to shader. `./dev fuzz` runs it.
#include "compiler/interpret/interpret.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/report.hpp"
#include "compiler/syntax/parser.hpp"

#include <numeric>
#include <utility>

namespace sdfc {
namespace {

// With these, a program that runs away or expands vastly costs milliseconds.
constexpr std::size_t mostSteps = 30'000, mostExprs = 3'000;
constexpr double mostExpandedNodes = 1'000;

bool isQuickToPlan(const Scene& scene) {
  return scene.graph[scene.root].nodes <= mostExpandedNodes && scene.graph.exprCount() <= mostExprs;
}

/// The options follow from the text, so that an input is a plain scene and a finding can be repeated.
Options optionsFor(const std::string& text) {
  unsigned dice = std::accumulate(text.begin(), text.end(), 0U,
                                  [](unsigned sum, unsigned char byte) { return sum + byte; });
  const auto roll = [&](std::size_t sides) { return std::exchange(dice, dice / sides) % sides; };
  const auto choose = [&](const auto& names) { return std::next(names.begin(), roll(names.size()))->second; };
  return {.optimize = roll(4) != 0,
          .target = choose(targetNames()),
          .view = choose(viewNames()),
          .form = choose(formNames())};
}

void compileToShader(Compilation& job, const std::string& text) {
  job.start = {job.sources.add("fuzz.sdf", text), 0, 0};
  printTree(parse(job.sources, job.start.file));
  MeshStore meshes;
  job.scene = interpret(job.sources, meshes, job.start.file, {.mostSteps = mostSteps});
  if (!isQuickToPlan(job.scene)) return;
  const Options options = optionsFor(text);
  normalize(job.scene);
  if (options.optimize) optimize(job.scene);
  printShader(job.scene, planScene(job, options), options);
  for (const Problem& warning : job.warnings) report(job.sources, warning, {});
}

} // namespace
} // namespace sdfc

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(bytes), size);
  // Imports stay inside the folder that the fuzzer runs in.
  if (text.find("\"/") != std::string::npos || text.find("..") != std::string::npos) return 0;
  sdfc::Compilation job;
  try {
    sdfc::compileToShader(job, text);
  } catch (const sdfc::CompileError& error) {
    sdfc::report(job.sources, error.problem, {});
  }
  return 0;
}
