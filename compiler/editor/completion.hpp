#pragma once

#include "compiler/editor/help.hpp"

namespace sdfc::editor {

struct Suggestion {
  /// With the protocol's numbers.
  enum class Kind : std::uint8_t {
    Function = 3,
    Field = 5,
    Variable = 6,
    Argument = 10,
    Keyword = 14,
    Constant = 21
  };
  std::string text;
  Kind kind;
  std::string detail;
  Help help;
};

/// What may be typed in place of the word at the cursor, the likeliest first. The editor filters them.
std::vector<Suggestion> suggestionsAt(const Analysis& analysis, std::uint32_t offset);

} // namespace sdfc::editor
