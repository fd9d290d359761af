#pragma once
// The formatter's steps. It works on tokens, so that comments and the author's line breaks stay.

#include "compiler/syntax/lexer.hpp"

#include <string>

namespace sdfc::format {

constexpr int indentWidth = 2;

/// What a token is there for, where its spelling does not tell.
enum class Role : std::uint8_t {
  Plain,
  /// An operator between two operands, or before one.
  Infix,
  Prefix,
  /// The `=` of a named argument or of a default.
  Naming,
  /// The `for` or `if` of a comprehension.
  Clause,
  /// Both brackets of a block; of items with commas between; and of anything else.
  Block,
  Items,
  Group,
};

struct Word : SourceToken {
  Role role = Role::Plain;
  /// Whether it starts a statement, an item between brackets, or a clause.
  bool startsItem = false;
  /// Whether a line ends between it and the code before, within a comment or not.
  bool startsLine = false;
  bool hasSpaceBefore = false, gainsComma = false;
  /// How many brackets are around it, and for a bracket the index of the other one.
  int depth = 0;
  std::size_t partner = 0;
  /// The level of its line, if it is the first there.
  int indent = 0;

  bool isComment() const { return kind == TokenKind::Comment; }
};

/// The tokens of a text that parses, spaced, and without needless `;` and blank lines.
std::vector<Word> wordsOf(std::string_view text);
void indent(std::vector<Word>& words);
/// Adds line breaks, and says whether it did. The lines are then to be read and indented again.
bool wrapLongLines(std::vector<Word>& words);
std::string print(const std::vector<Word>& words, std::string_view lineEnd);

/// In characters.
int widthOf(std::string_view text);

} // namespace sdfc::format
