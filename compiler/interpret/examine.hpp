#pragma once
// A run for an editor: a short one, which tells what it saw and makes no scene.

#include "compiler/interpret/program.hpp"

namespace sdfc {

struct ValueSummary {
  /// "a number", "a 2D shape".
  std::string kind;
  /// As the user would write it, with each param at its default. Empty unless it is always the same.
  std::string spelling;
  bool isFunction = false;
};

struct Examination {
  std::vector<Problem> warnings;
  /// Where it ran out of steps.
  std::optional<Span> stoppedAt;
  /// By `let` or `param` statement.
  std::unordered_map<const Node*, ValueSummary> values;
  /// What the calls of a name reached, where they had a choice: they pass over names that are no function.
  std::unordered_map<const Node*, const Binding*> callees;
};

/// Call it `onBigStack`.
Examination examine(const Program& program, Sources& sources, FaultList& faults, std::size_t mostSteps);

} // namespace sdfc
