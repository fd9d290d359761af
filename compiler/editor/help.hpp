#pragma once

#include "compiler/editor/analysis.hpp"

namespace sdfc::editor {

/// What is shown about a name. Text from a scene goes only in `code`, where nothing takes it for markup.
struct Help {
  std::string code;
  /// In Markdown.
  std::string prose;
  std::string example;

  bool isEmpty() const { return code.empty() && prose.empty(); }
  std::string markdown() const;
  std::string plainText() const;
};

/// A builtin's form, doc and example; or a definition with the comment above it and its value.
Help helpFor(const Analysis& analysis, const Binding& binding);
/// Only a builtin's doc, or the comment above a definition.
Help docOf(const Analysis& analysis, const Binding& binding);

} // namespace sdfc::editor
