#include "compiler/editor/findings.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc::editor {
namespace {

bool reaches(const SceneModule& module, std::uint32_t file, std::set<const SceneModule*>& seen) {
  return seen.insert(&module).second &&
         (module.file() == file ||
          std::ranges::any_of(module.imports, [&](const SceneModule::Import& imported) {
            return reaches(*imported.module, file, seen);
          }));
}

/// The call or the `import` of the main file that leads to a problem in another.
Span leadTo(const Analysis& analysis, const Problem& problem) {
  for (const Note& note : problem.notes)
    if (note.span.file == Analysis::mainFile) return note.span;
  std::set<const SceneModule*> seen;
  if (analysis.program)
    for (const SceneModule::Import& imported : analysis.program->moduleOf(Analysis::mainFile).imports)
      if (reaches(*imported.module, problem.span.file, seen)) return imported.name;
  return {Analysis::mainFile, 0, 0};
}

Finding findingOf(const Analysis& analysis, const Problem& problem, Finding::Severity severity) {
  Finding finding{problem.isRemark ? Finding::Severity::Information : severity, problem.span,
                  problem.message};
  if (!problem.help.empty()) finding.message += "\nhelp: " + problem.help;
  if (problem.span.file != Analysis::mainFile) finding.span = leadTo(analysis, problem);
  if (problem.span.file != Analysis::mainFile && problem.span.file != Span::noFile) {
    const SourceFile& file = analysis.sources[problem.span.file];
    finding.message.insert(
        0, fmt::format("{}:{}: ", file.path.filename().string(), file.lineOf(problem.span.begin)));
    finding.related.push_back({problem.span, problem.message});
  }
  for (const Note& note : problem.notes)
    if (note.span.file != Span::noFile) finding.related.push_back(note);
  return finding;
}

} // namespace

std::vector<Finding> findingsOf(const Analysis& analysis) {
  std::vector<Finding> findings;
  for (const Problem& fault : analysis.faults.inOrder())
    findings.push_back(findingOf(analysis, fault, Finding::Severity::Error));
  for (const Problem& warning : analysis.examination.warnings)
    findings.push_back(findingOf(analysis, warning, Finding::Severity::Warning));
  if (const std::optional<Span> place = analysis.examination.stoppedAt)
    findings.push_back(
        findingOf(analysis,
                  {*place,
                   fmt::format("the editor stopped running the scene here, after {} steps",
                               withCommas(Analysis::mostSteps)),
                   "from here on it checks only syntax and names; `sdfc check` runs all of it"},
                  Finding::Severity::Information));
  return findings;
}

} // namespace sdfc::editor
