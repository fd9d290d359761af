#pragma once

#include "compiler/editor/analysis.hpp"

namespace sdfc::editor {

/// A problem as an editor shows it, at a place in the main file.
struct Finding {
  /// With the protocol's numbers.
  enum class Severity : std::uint8_t { Error = 1, Warning, Information } severity;
  Span span;
  std::string message;
  /// Each has a place.
  std::vector<Note> related;
};

std::vector<Finding> findingsOf(const Analysis& analysis);

} // namespace sdfc::editor
