#pragma once
// The front half of `compile`, for commands that want the scene itself.

#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

struct Compilation {
  Sources sources;
  /// The start of the main file, for problems with no better place.
  Span start;
  Scene scene;
  std::vector<Problem> warnings;
  Result result;
};

/// Builds the scene, runs the passes and calls `finish`, all on a big stack. What any of them throws
/// becomes a diagnostic.
Result withScene(const Input& input, const Options& options, const std::function<void(Compilation&)>& finish);

Diagnostic diagnosticOf(const Sources& sources, const Problem& problem, Diagnostic::Severity severity);

PlanOptions planOptionsFor(const Options& options);

/// The plan that the options ask for. Its warnings join the job's.
Plan planScene(Compilation& job, const Options& options);

Instant instantOf(const Scene& scene, const Moment& moment);

/// Of a planned scene.
CameraPose cameraAt(const Scene& scene, const Look& look, const Moment& moment, const Orbit& orbit);

} // namespace sdfc
