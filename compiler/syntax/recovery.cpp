// A broken statement ends where its brackets are closed again. If they never are, its indentation decides.
#include "compiler/syntax/recovery.hpp"

#include "compiler/syntax/lexer.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace sdfc {
namespace {

/// Brackets that are still open this many bytes after the fault count as never closed.
constexpr std::uint32_t farthestClose = 1 << 16;

class BrokenStatement {
public:
  BrokenStatement(std::string_view source, std::uint32_t begin, std::uint32_t faultAt, bool inBlock)
      : text(source), start(begin), fault(faultAt), isInBlock(inBlock), indent(indentAt(begin)) {}

  std::optional<std::uint32_t> endByBrackets() const {
    std::string open;
    SourceToken last;
    for (SourceToken token = tokenAt(start);; token = tokenAt(token.end())) {
      if (token.kind == TokenKind::Comment) continue;
      if (!open.empty() && (token.kind == TokenKind::End || token.begin > fault + farthestClose)) return {};
      if (token.kind == TokenKind::End) return token.begin;
      if (isPastFault(token)) {
        if (open.find('{') == std::string::npos && closesBlock(token)) return token.begin;
        if (open.empty() && (token.is(";") || startsStatement(token, last))) return token.begin;
        if (!open.empty() && open.back() != '{' && token.lineBreaks > 0 && token.startsDefinition())
          return {};
      }
      if (token.kind == TokenKind::Open) open += token.text;
      if (token.kind == TokenKind::Close) close(open, token);
      last = token;
    }
  }

  std::uint32_t endByIndentation() const {
    int braces = 0;
    for (SourceToken token = tokenAt(start);; token = tokenAt(token.end())) {
      if (token.kind == TokenKind::End) return token.begin;
      if (token.lineBreaks > 0 && isPastFault(token)) {
        const std::size_t own = indentAt(token.begin);
        if (own <= indent && !continuesLineAbove(token) && token.kind != TokenKind::Comment)
          return token.begin;
        if (braces <= 0 && (token.startsDefinition() || (isInBlock && token.is("}")))) return token.begin;
      }
      braces += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    }
  }

private:
  /// A string that the fault cut off at its line's end runs on to a spare quote on a later line.
  SourceToken tokenAt(std::uint32_t offset) const {
    SourceToken token = tokenFrom(text, offset);
    if (token.kind != TokenKind::String || token.end() != fault ||
        (token.text.size() > 1 && token.text.ends_with('"')))
      return token;
    const std::size_t quote = text.substr(0, fault + farthestClose).find('"', fault);
    if (quote == std::string_view::npos) return token;
    const std::string_view rest = text.substr(quote, text.find_first_of("\r\n", quote) - quote);
    if (std::ranges::count(rest, '"') % 2 == 1)
      token.text = text.substr(token.begin, quote + 1 - token.begin);
    return token;
  }

  static void close(std::string& open, const SourceToken& closer) {
    const std::size_t match = open.rfind(closer.is(")") ? '(' : closer.is("]") ? '[' : '{');
    if (match != std::string::npos)
      open.resize(match);
    else if (!open.empty())
      open.pop_back();
  }

  static bool continuesLineAbove(const SourceToken& token) {
    return token.kind == TokenKind::Close || token.isAmong({".", "|", "&", "then", "else"});
  }

  /// A `}` with an operand just after it is a slip for some other character.
  bool closesBlock(const SourceToken& token) const {
    if (!isInBlock || !token.is("}")) return false;
    const SourceToken next = tokenFrom(text, token.end());
    return next.lineBreaks > 0 || next.kind == TokenKind::Close || !(next.endsOperand() || next.is("("));
  }

  bool isPastFault(const SourceToken& token) const { return token.begin >= fault && token.begin > start; }

  bool startsStatement(const SourceToken& token, const SourceToken& last) const {
    if (token.lineBreaks == 0) return false;
    if (token.startsDefinition()) return true;
    const bool wantsMore =
        last.isAmong({"+", "-", "*", "/", "%", "^", "|", "&", "=", "=>", "and", "or", "then", "else"});
    return !wantsMore && !continuesLineAbove(token) && indentAt(token.begin) <= indent;
  }

  std::size_t indentAt(std::uint32_t offset) const {
    const std::size_t line = text.substr(0, offset).find_last_of("\r\n") + 1;
    return std::min(text.find_first_not_of(" \t", line), text.size()) - line;
  }

  std::string_view text;
  std::uint32_t start, fault;
  bool isInBlock;
  std::size_t indent;
};

} // namespace

std::uint32_t endOfBrokenStatement(std::string_view text, std::uint32_t start, std::uint32_t fault,
                                   bool isInBlock) {
  const BrokenStatement statement(text, start, fault, isInBlock);
  const std::optional<std::uint32_t> end = statement.endByBrackets();
  return end ? *end : statement.endByIndentation();
}

} // namespace sdfc
