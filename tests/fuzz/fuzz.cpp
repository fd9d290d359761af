// A libFuzzer target over the whole compiler, from source text to shader, and over the editor's tools.
// `./dev fuzz` runs it.
#include "compiler/editor/server.hpp"
#include "compiler/format/format.hpp"
#include "compiler/glsl/own/foreign.hpp"
#include "compiler/interpret/interpret.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/report.hpp"
#include "compiler/syntax/parser.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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

void formatTwice(const std::string& text) {
  Sources sources;
  std::string once;
  try {
    once = formatScene(sources, "fuzz.sdf", text);
  } catch (const CompileError&) {
    return;
  }
  if (formatScene(sources, "fuzz.sdf", once) != once) std::abort();
}

void askServer(const std::string& text) {
  using nlohmann::json;
  LanguageServer server;
  const auto send = [&](const json& message) {
    server.receive(message.dump(-1, ' ', false, json::error_handler_t::replace));
  };
  send({{"id", 0}, {"method", "initialize"}, {"params", {{"capabilities", json::object()}}}});
  const json document{{"uri", "untitled:fuzz"}, {"version", 1}, {"text", text}};
  send({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}});
  const json place{{"line", text.size() / 50 % 4}, {"character", text.size() % 50}};
  for (const char* method : {"hover", "completion", "signatureHelp", "definition", "rename", "documentColor"})
    send({{"id", 1},
          {"method", fmt::format("textDocument/{}", method)},
          {"params", {{"textDocument", document}, {"position", place}, {"newName", "other"}}}});
}

/// Its start says whether it is path data, GLSL or a scene.
void readAsWhatItIs(Compilation& job, const std::string& text) {
  if (text.starts_with('M')) return compileToShader(job, fmt::format(R"(path("{}").extrude(1))", text));
  if (text.starts_with("float")) {
    readForeign(job.sources, job.sources.add("fuzz.glsl", text));
    return;
  }
  // The server evaluates for longer than is worth it for every input.
  if (text.size() % 8 == 1) askServer(text);
  formatTwice(text);
  compileToShader(job, text);
}

} // namespace
} // namespace sdfc

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(bytes), size);
  // Imports stay inside the folder that the fuzzer runs in.
  if (text.find("\"/") != std::string::npos || text.find("..") != std::string::npos) return 0;
  sdfc::Compilation job;
  try {
    sdfc::readAsWhatItIs(job, text);
  } catch (const sdfc::CompileError& error) {
    sdfc::report(job.sources, error.problem, {});
  }
  return 0;
}
