#include "compiler/syntax/lexer.hpp"

#include "grammar/tokens.hpp"

#include <algorithm>

namespace sdfc {
namespace {

namespace g = grammar;

struct LooseComment
    : g::sor<g::LineComment, g::seq<g::CommentStart, g::until<g::sor<g::CommentEnd, g::eof>>>> {};
struct InLine : g::not_one<'\n', '\r'> {};
struct LooseString
    : g::seq<g::one<'"'>, g::star<g::sor<g::seq<g::one<'\\'>, InLine>, g::not_one<'"', '\n', '\r'>>>,
             g::opt<g::CloseQuote>> {};
struct LooseColor : g::seq<g::one<'#'>, g::star<g::identifier_other>> {};
struct AnySymbol : g::sor<g::Arrow, g::Comparator, g::utf8::any, g::any> {};

using Text = g::memory_input<g::tracking_mode::lazy, g::eol::lf, const char*>;

template <class Rule>
bool takes(Text& input) {
  return g::parse<Rule, g::nothing, g::normal, g::apply_mode::nothing, g::rewind_mode::required>(input);
}

TokenKind takeToken(Text& input) {
  if (input.empty()) return TokenKind::End;
  if (takes<g::Name>(input)) return TokenKind::Name;
  if (takes<g::one<'(', '[', '{'>>(input)) return TokenKind::Open;
  if (takes<g::one<')', ']', '}'>>(input)) return TokenKind::Close;
  if (takes<g::Numeral>(input)) return TokenKind::Number;
  if (takes<g::Boolean>(input)) return TokenKind::Boolean;
  if (takes<g::identifier>(input)) return TokenKind::Keyword;
  if (takes<LooseComment>(input)) return TokenKind::Comment;
  if (takes<LooseString>(input)) return TokenKind::String;
  if (takes<LooseColor>(input)) return TokenKind::Color;
  takes<AnySymbol>(input);
  return TokenKind::Symbol;
}

} // namespace

bool SourceToken::isAmong(std::initializer_list<std::string_view> spellings) const {
  return std::ranges::find(spellings, text) != spellings.end();
}

bool SourceToken::startsDefinition() const {
  return kind == TokenKind::Keyword && isAmong({"let", "param", "fn", "import"});
}

bool SourceToken::endsOperand() const {
  return kind == TokenKind::Name || kind == TokenKind::Number || kind == TokenKind::Boolean ||
         kind == TokenKind::Color || kind == TokenKind::String || kind == TokenKind::Close;
}

SourceToken tokenFrom(std::string_view text, std::uint32_t offset) {
  SourceToken token;
  for (; offset < text.size(); ++offset) {
    const char c = text[offset];
    if (c != ' ' && c != '\t' && c != '\f' && c != '\r' && c != '\n') break;
    if (c == '\r' || (c == '\n' && (offset == 0 || text[offset - 1] != '\r'))) ++token.lineBreaks;
  }
  Text input(text.data() + offset, text.data() + text.size(), "");
  token.begin = offset;
  token.kind = takeToken(input);
  token.text = {text.data() + offset, input.current()};
  return token;
}

std::vector<SourceToken> sceneTokens(std::string_view text) {
  std::vector<SourceToken> tokens;
  for (SourceToken token = tokenFrom(text, 0); token.kind != TokenKind::End;
       token = tokenFrom(text, token.end()))
    tokens.push_back(token);
  return tokens;
}

} // namespace sdfc
