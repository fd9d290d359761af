#pragma once
// Source text as a run of tokens, comments too. Any text will do, so it serves where there is no tree.

#include <cstdint>
#include <string_view>
#include <vector>

namespace sdfc {

enum class TokenKind : std::uint8_t {
  Name,
  Keyword,
  Number,
  Boolean,
  Color,
  String,
  Open,
  Close,
  /// An operator, a separator, or a character that has no place in the language.
  Symbol,
  Comment,
  End,
};

struct SourceToken {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  std::uint32_t begin = 0;
  /// How many line ends stand between it and the token before.
  int lineBreaks = 0;

  std::uint32_t end() const { return begin + static_cast<std::uint32_t>(text.size()); }
  bool is(std::string_view spelling) const { return text == spelling; }
  bool isAmong(std::initializer_list<std::string_view> spellings) const;
  /// `let`, `param`, `fn` or `import`.
  bool startsDefinition() const;
  bool endsOperand() const;
};

/// The first token at or after `offset`. A string that is not closed ends with its line.
SourceToken tokenFrom(std::string_view text, std::uint32_t offset);
/// All of them, without the `End`.
std::vector<SourceToken> sceneTokens(std::string_view text);

} // namespace sdfc
