#include "compiler/cli/console.hpp"

#include "compiler/cli/depfile.hpp"
#include "compiler/cli/tab_files.hpp"
#include "compiler/source/outputs.hpp"
#include "compiler/source/report.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/targets/result_json.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace sdfc::cli {
namespace {

bool isError(const Diagnostic& diagnostic) { return diagnostic.severity == Diagnostic::Severity::Error; }

bool wantsColor() {
  const char *noColor = std::getenv("NO_COLOR"), *terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && !(noColor && *noColor) &&
         !(terminal && std::string_view(terminal) == "dumb");
}

void writeOutputs(const Request& request, const Result& result) {
  const bool toFolder = !result.tabs.empty() && namesFolder(request.output);
  std::vector<FileContents> files{{request.output, result.output}};
  if (toFolder) files = tabFiles(request.output, result.tabs);
  std::string dependencies;
  if (!request.depfile.empty()) {
    for (const FileContents& file : files)
      if (isSameFile(file.path, request.depfile))
        throw std::runtime_error(
            fmt::format("the depfile {} is also the output", ticked(request.depfile, 300)));
    dependencies = depfileText(request.output, result.files);
    files.insert(files.begin(), {request.depfile, dependencies});
  }
  std::vector<std::filesystem::path> inputs = result.files;
  if (std::ranges::count(request.scenes, "-") > 0) inputs.emplace_back("/dev/stdin");
  for (const FileContents& file : files) refuseToReplace(file.path, inputs);
  if (toFolder)
    writeTabFolder(request.output, files, inputs);
  else
    writeFiles(files);
}

} // namespace

std::vector<Input> inputsOf(const Request& request) {
  if (request.expression) return {{"<-e>", request.expression}};
  std::vector<Input> inputs;
  inputs.reserve(request.scenes.size());
  for (const std::string& scene : request.scenes)
    inputs.push_back(scene == "-" ? Input{"<stdin>", readSourceText(std::cin)} : Input{scene});
  return inputs;
}

int printDiagnostics(const Request& request, const std::vector<Diagnostic>& diagnostics) {
  if (request.jsonDiagnostics)
    std::cerr << diagnosticsJson(diagnostics) << '\n';
  else
    for (const Diagnostic& diagnostic : diagnostics)
      std::cerr << (wantsColor() ? diagnostic.coloredText : diagnostic.text);
  return std::ranges::any_of(diagnostics, isError) ? exitFault : exitDone;
}

int printFault(const Request& request, const std::string& message, const std::string& help) {
  const Problem problem{{}, message, help};
  return printDiagnostics(request, {{.message = message,
                                     .help = help,
                                     .text = report({}, problem, {}),
                                     .coloredText = report({}, problem, {.colored = true})}});
}

void printOutput(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

int deliver(const Request& request, const Result& result) {
  if (result.ok && (request.output.empty() || request.output == "-"))
    printOutput(result.output);
  else if (result.ok)
    writeOutputs(request, result);
  if (!result.note.empty() && !request.jsonDiagnostics) std::cerr << "note: " << result.note << '\n';
  return printDiagnostics(request, result.diagnostics);
}

} // namespace sdfc::cli
