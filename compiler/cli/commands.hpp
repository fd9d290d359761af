#pragma once
// Each command returns the program's exit status.

#include "compiler/sdfc.hpp"

namespace sdfc::cli {

constexpr int exitDone = 0, exitFault = 1, exitUsage = 2;

/// The command line, parsed.
struct Request {
  /// Files, or `-` for standard input.
  std::vector<std::string> scenes;
  /// The text of `-e`.
  std::optional<std::string> expression;
  Options options;
  /// Empty or `-` for standard output.
  std::string output;
  std::string depfile;
  bool jsonDiagnostics = false;
  double time = 0;
  std::array<double, 2> mouse{0.5, 0.5};
  /// For `mesh`.
  int resolution = 0;
  double cell = 0;
  std::optional<double> tolerance;
  std::vector<double> bounds;
  bool splitsBodies = false;
  /// Whether a floor or the like is left out, where other shapes remain.
  bool leavesOutEndless = false;
  /// For `stats`.
  bool json = false;
  /// For `doc`.
  std::string name;
  bool markdown = false;
  /// For `fmt`.
  bool onlyChecks = false;
};

int runCompile(const Request& request);
int runCheck(const Request& request);
int runEval(const Request& request);
int runStats(const Request& request);
int runMesh(const Request& request);
int runDoc(const Request& request);
int runFormat(const Request& request);
int runLanguageServer(const Request& request);

} // namespace sdfc::cli
