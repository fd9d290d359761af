// What runtime/web/compiler/core.ts calls. Each answer lasts until the next call.
#include "compiler/cli/commands.hpp"
#include "compiler/cli/console.hpp"
#include "compiler/editor/server.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/targets/result_json.hpp"
#include "compiler/wasm/inspection.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

extern "C" void sdfcTellProgress(const char* task, double share);

namespace sdfc {
namespace {

using nlohmann::json;

const char* kept(std::string text) {
  static std::string answer;
  return (answer = std::move(text)).c_str();
}

template <class Choice>
void choose(const json& request, const char* key, const std::map<std::string, Choice>& names,
            Choice& choice) {
  if (!request.contains(key)) return;
  const std::string name = request[key];
  if (!names.contains(name)) throw std::invalid_argument(fmt::format("there is no {} {}", key, ticked(name)));
  choice = names.at(name);
}

Options optionsOf(const json& request) {
  Options options{.optimize = request.value("optimize", true),
                  .defines = request.value("defines", std::map<std::string, std::string>()),
                  .camera = request.value("camera", ""),
                  .prefix = request.value("prefix", ""),
                  .hostControls = request.value("forViewer", false),
                  .hostBuffers = request.value("forViewer", false),
                  .transparent = request.value("transparent", false),
                  .turn = request.value("turn", std::array<double, 3>())};
  choose(request, "target", targetNames(), options.target);
  choose(request, "view", viewNames(), options.view);
  choose(request, "render", renderNames(), options.render);
  choose(request, "params", {{"constant", false}, {"uniform", true}}, options.uniformParams);
  return options;
}

} // namespace

extern "C" {

const char* sdfcCompile(const char* text) {
  try {
    const json request = json::parse(text);
    return kept(resultJson(compile({request["name"].get<std::string>()}, optionsOf(request))));
  } catch (const std::exception& wrongOption) {
    const std::string message = wrongOption.what();
    return kept(resultJson({.diagnostics = {{.message = message, .text = "error: " + message + "\n"}}}));
  }
}

/// As `sdfc mesh`, with its exit status and its standard error.
int sdfcMesh(const char* text) {
  // Emscripten takes standard error for a terminal.
  setenv("NO_COLOR", "1", 1);
  const json given = json::parse(text);
  cli::Request request{.scenes = {given["name"].get<std::string>()}, .options = optionsOf(given)};
  request.output = given["output"];
  request.time = given["time"];
  request.mouse = given["mouse"];
  request.splitsBodies = given["bodies"];
  request.leavesOutEndless = true;
  request.options.progress = [](std::string_view task, double share) {
    sdfcTellProgress(std::string(task).c_str(), share);
  };
  try {
    return cli::runMesh(request);
  } catch (const std::exception& error) {
    return cli::printFault(request, error.what());
  }
}

/// Null if the scene has an error.
const char* sdfcInspect(const char* text) {
  try {
    const json request = json::parse(text);
    return kept(inspect(request, optionsOf(request)).dump(-1, ' ', true, json::error_handler_t::replace));
  } catch (const std::exception&) {
    return "null";
  }
}

/// Gives the language server one message, and its answers as a JSON list.
const char* sdfcServe(const char* message) {
  static LanguageServer server;
  return kept(fmt::format("[{}]", fmt::join(server.receive(message), ",")));
}

void sdfcSetDepth(int mebibytes, int calls) {
  limits::stack.most = mebibytes;
  limits::callDepth = {"recursion", static_cast<std::size_t>(calls), " calls", limits::callDepth.help};
  // With so little, this is the limit that a runaway recursion meets.
  limits::stack.help = limits::callDepth.help;
}
}

} // namespace sdfc
