#include "compiler/cli/console.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/glsl/validate.hpp"
#include "compiler/library/manual.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/source/big_stack.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/targets/tabs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cmath>
#include <iostream>

namespace sdfc::cli {
namespace {

constexpr std::string_view blanks = " \t\r";

std::optional<Vec3> readPoint(std::string_view line) {
  Vec3 point(0);
  for (int axis = 0; axis < 3; ++axis) {
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    if (line.starts_with('+')) line.remove_prefix(1);
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), point[axis]);
    if (failure != std::errc() || end != word.data() + word.size() || !std::isfinite(point[axis]))
      return std::nullopt;
    line.remove_prefix(word.size());
  }
  return line.find_first_not_of(blanks) == std::string_view::npos ? std::optional(point) : std::nullopt;
}

void printFields(FieldEvaluator& evaluator) {
  std::string line, answers;
  for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
    if (number == 1 && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    if (const std::optional<Vec3> point = readPoint(line))
      answers += fmt::format("{}\n", evaluator.field(*point) + 0.0);
    else if (line.find_first_not_of(blanks) != std::string::npos) {
      printOutput(answers);
      throw std::runtime_error(fmt::format(
          "line {} of the input is not three numbers `x y z`, with spaces between and `.` for decimals: {}",
          number, ticked(line)));
    }
    // A program that asks one point at a time needs each answer before it sends the next.
    if (answers.size() > 4096 || std::cin.rdbuf()->in_avail() <= 0) printOutput(std::exchange(answers, {}));
  }
  printOutput(answers);
}

} // namespace

int runCompile(const Request& request) {
  const bool isBinary = request.options.target == Target::Spirv && request.options.dump == Dump::None;
  if (isBinary && request.output.empty() && isatty(STDOUT_FILENO) != 0) {
    printFault(request, "SPIR-V is binary, and standard output is a terminal", "name a file with `-o`");
    return exitUsage;
  }
  return deliver(request, compile(inputsOf(request).front(), request.options));
}

int runCheck(const Request& request) {
  std::vector<Diagnostic> diagnostics;
  for (const Input& input : inputsOf(request)) {
    const Result result = compile(input, request.options);
    diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());
    std::string faults;
    if (result.ok)
      onBigStack(
          [&] { faults = result.tabs.empty() ? shadertoyFaults(result.output) : faultsOfTabs(result.tabs); });
    if (faults.empty()) continue;
    const std::string message = "the generated shader is not valid GLSL, which is a fault in sdfc";
    const std::string text =
        fmt::format("{}: error: {}\n{}", printable(input.path.string()), message, faults);
    diagnostics.push_back(
        {.file = input.path.string(), .message = message, .text = text, .coloredText = text});
  }
  if (!checksGlsl() && !request.jsonDiagnostics)
    std::cerr << "note: the WebAssembly build checks scenes, but not their shaders\n";
  return printDiagnostics(request, diagnostics);
}

int runEval(const Request& request) {
  return deliver(request, withScene(inputsOf(request).front(), request.options, [&](Compilation& job) {
                   refuseForeign(job.scene, false, "`sdfc eval`");
                   FieldEvaluator evaluator(job.scene, {request.time, {request.mouse[0], request.mouse[1]}});
                   printFields(evaluator);
                 }));
}

int runDoc(const Request& request) {
  printOutput(request.markdown       ? manualPage()
              : request.name.empty() ? manualIndex()
                                     : manualEntry(request.name));
  return exitDone;
}

} // namespace sdfc::cli
