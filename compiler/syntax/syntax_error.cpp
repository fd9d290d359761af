#include "compiler/syntax/syntax_error.hpp"

#include "compiler/source/wording.hpp"
#include "compiler/syntax/lexer.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

/// Characters that word processors, web pages and input methods put in place of ours.
struct Lookalike {
  char32_t first, last;
  std::string_view name, help;
};

constexpr std::array<Lookalike, 14> lookalikes{{
    {0x2018, 0x201f, "a curly quote", "write a straight `\"`"},
    {0xab, 0xab, "an angle quote", "write a straight `\"`"},
    {0xbb, 0xbb, "an angle quote", "write a straight `\"`"},
    {0xa0, 0xa0, "a non-breaking space", "replace it with an ordinary space"},
    {0x202f, 0x202f, "a non-breaking space", "replace it with an ordinary space"},
    {0x2000, 0x200a, "a typographic space", "replace it with an ordinary space"},
    {0x3000, 0x3000, "a full-width space", "replace it with an ordinary space"},
    {0x200b, 0x200f, "an invisible character", "delete it"},
    {0xfeff, 0xfeff, "an invisible byte order mark", "delete it"},
    {0x2010, 0x2015, "a dash", "write a plain `-`"},
    {0x2212, 0x2212, "a typographic minus", "write a plain `-`"},
    {0x3001, 0x3011, "full-width punctuation", "write the ASCII `,` `.` `[` or `]`"},
    {0xb0, 0xb0, "a degree sign", "write degrees as `45deg`"},
    {0xd7, 0xd7, "a multiplication sign", "write `*`"},
}};

Problem explainCharacter(std::string_view rest, Span at) {
  const char* next = rest.data();
  const char32_t code = utf8::unchecked::next(next);
  at.end = at.begin + static_cast<std::uint32_t>(next - rest.data());
  const auto found = [&](std::string_view name, std::string_view help) {
    return Problem{at, fmt::format("found {} (U+{:04X})", name, static_cast<std::uint32_t>(code)),
                   std::string(help)};
  };
  for (const Lookalike& known : lookalikes)
    if (code >= known.first && code <= known.last) return found(known.name, known.help);
  if (code >= 0xff01 && code <= 0xff5e) {
    const auto plain = static_cast<char>(code - 0xff00 + ' ');
    return found(fmt::format("a full-width `{}`", plain), fmt::format("write the ASCII `{}`", plain));
  }
  if (code < 0xa0) return found("a control character", "delete it");
  return found(ticked({rest.data(), next}),
               "names are made of ASCII letters, digits and `_`; other text goes in comments and strings");
}

constexpr std::string_view wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string_view tokenAt(std::string_view rest) {
  return rest.substr(0, std::max<std::size_t>(rest.find_first_not_of(wordCharacters), 1));
}

std::string_view wordBefore(std::string_view before) {
  before = before.substr(0, before.find_last_not_of(" \t") + 1);
  return before.substr(before.find_last_not_of(wordCharacters) + 1);
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool startsBraces(std::string_view before, std::string_view lastWord) {
  before = before.substr(0, lastWord.data() - before.data());
  return !lastWord.empty() && before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with('{');
}

std::string hashHelp(std::string_view word) {
  if (word == "include") return "write `import \"file.sdf\"`";
  if (word == "define") return "define a name with `let name = value`";
  if (word.size() < 2 || word.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos)
    return "comments start with `//`";
  return "write `#f80` or `#ff8800`; these have no alpha, which is `material(opacity=)`";
}

/// Habits from GLSL and other languages.
std::string habitHelp(std::string_view before, std::string_view rest, std::string_view expected) {
  const std::string_view token = tokenAt(rest), previous = wordBefore(before);
  if (expected == "a name" && wordCharacters.find(token[0]) < 52) return ticked(token) + " is a keyword";
  if (expected == "the end of the number")
    return "a number takes no suffix but `deg`; to multiply, write `*`";
  if (before.ends_with('#')) return hashHelp(token);
  if (token == ";" && expected == "`,` or `)`")
    return "write `,`; in a signature, `;` only marks where the named arguments start";
  if (token == "deg") return "write degrees with no space, as in `90deg`";
  if (rest.starts_with("...") && previous.empty())
    return "nothing is spread: name each field of a record, as in `{a: s.a, b: 2}`, and join lists with "
           "`concat`";
  if (token == "=" && (expected == "`:`" || startsBraces(before, previous)))
    return "write a record as `{name: value}`, and a name in a block as `let name = value`";
  if (rest.starts_with("..") || before.ends_with(".."))
    return "write a param's range as `[0, 1]`, and a run of whole numbers as `range(3)`";
  if (before.ends_with('\\')) return "in file names, write `/` between folders";
  if (before.ends_with('|') && token == "|") return "write `or` for booleans and `|` for shapes";
  if (before.ends_with('&') && token == "&") return "write `and` for booleans and `&` for shapes";
  if (before.ends_with('*') && token == "*") return "write a power as `x^2`";
  if (token == "!" && !rest.starts_with("!=")) return "write `not`";
  if (token == "?") return "write `if condition then a else b`";
  if (token == "'") return "strings take double quotes";
  if (token == ":") return "name an argument as `name=value`";
  if (token == "{" && expected == "`=`") return "write `fn name(a) = { ... }`";
  if (expected == "`else`") return "every `if` has an `else`; the empty shape is `union([])`";
  if (expected == "an expression" && isAmong(token, {"if", "not"})) return "put brackets around it";
  if (token == "<" || token == ">" || rest.starts_with("==") || rest.starts_with("!="))
    return expected == "a statement" ? "" : "comparisons do not chain: join two with `and`";
  if (token == "," && !previous.empty())
    return decimalCommaHelp({previous.data(), rest.data() + 1 + tokenAt(rest.substr(1)).size()});
  if (expected == "a statement" && isAmong(token, {"*", "/", "%", "^", "and", "or"}))
    return "to continue a statement, end the line above with the operator";
  if (expected == "a statement" && token == "for") return "write a loop as `[sphere(i) for i in range(3)]`";
  if (expected != "the end of the statement") return {};
  const bool followsType = isAmong(previous, {"float", "int", "vec2", "vec3", "vec4", "const", "var"});
  if (isAmong(previous, {"def", "function", "func", "void"}) ||
      (followsType && rest.substr(token.size()).starts_with('(')))
    return "define a function with `fn name(a) = value`";
  if (followsType || token == "=") return "define a name with `let name = value`; names never change";
  if (previous == "return") return "a block's value is its last expression";
  return {};
}

/// The first `)` or `]` of a line that closes nothing on it.
std::size_t firstUnopened(std::string_view text, std::size_t lineStart) {
  const std::size_t end = text.find_first_of("\r\n", lineStart);
  int depth = 0;
  for (SourceToken token = tokenFrom(text, 0); token.begin < std::min(end, text.size());
       token = tokenFrom(text, token.end()))
    if ((depth += token.isAmong({"(", "["}) - token.isAmong({")", "]"})) < 0) {
      if (token.begin >= lineStart) return token.begin;
      depth = 0;
    }
  return std::string_view::npos;
}

bool isNeverClosed(std::string_view text, std::uint32_t bracket) {
  int depth = 0;
  for (SourceToken token = tokenFrom(text, bracket); token.begin < text.size();
       token = tokenFrom(text, token.end()))
    if ((depth += token.isAmong({"(", "["}) - token.isAmong({")", "]"})) == 0) return false;
  return true;
}

} // namespace

Problem explainSyntaxError(std::string_view text, Span at, std::string_view expected, Span bracket) {
  const std::string_view before = text.substr(0, at.begin), rest = text.substr(at.begin);
  if (expected.starts_with("`*/`"))
    return {{at.file, at.begin - 2, at.begin}, fmt::format("expected {}", expected)};
  if (rest.empty() && bracket.file != Span::noFile && !expected.starts_with("`\"`"))
    return {bracket, fmt::format("this `{}` is never closed", text[bracket.begin])};
  if (expected.ends_with("end the string")) {
    const std::size_t quote = before.rfind('"');
    for (std::size_t i = quote; i + 2 < before.size(); ++i)
      if (before.substr(i).starts_with("\u201d") || before.substr(i).starts_with("\u201c"))
        return explainCharacter(text.substr(i), {at.file, static_cast<std::uint32_t>(i)});
  }
  if (rest.empty()) {
    at.begin = at.end = static_cast<std::uint32_t>(before.find_last_not_of(" \t\r\n") + 1);
    return {at, fmt::format("expected {}, found the end of the file", expected),
            habitHelp(before, "\n", expected)};
  }
  const bool endsLine = rest[0] == '\n' || rest[0] == '\r';
  const auto byte = static_cast<unsigned char>(rest[0]);
  if (byte >= 0x7f || (byte < ' ' && !endsLine && byte != '\t')) return explainCharacter(rest, at);

  const std::size_t lineStart = before.find_last_of("\r\n") + 1;
  const bool isInBrackets = bracket.file != Span::noFile && text[bracket.begin] != '{';
  const bool isInLineBlock = bracket.file != Span::noFile && bracket.begin >= lineStart;
  const std::size_t unopened =
      isInBrackets || isInLineBlock ? std::string_view::npos : firstUnopened(text, lineStart);
  if (unopened != std::string_view::npos && unopened > at.begin && !before.ends_with('#'))
    return {{at.file, static_cast<std::uint32_t>(unopened), static_cast<std::uint32_t>(unopened + 1)},
            fmt::format("this `{}` closes nothing", text[unopened]),
            "its opening bracket is missing"};
  const bool startsLine = before.find_first_not_of(" \t", lineStart) == std::string_view::npos;
  if (isInBrackets && startsLine &&
      expected.find(text[bracket.begin] == '(' ? "`)`" : "`]`") != std::string_view::npos &&
      isNeverClosed(text, bracket.begin))
    return {bracket, fmt::format("this `{}` is never closed", text[bracket.begin])};

  const std::string_view token = endsLine ? "" : tokenAt(rest);
  at.end += token.size();
  Problem problem{
      at, fmt::format("expected {}, found {}", expected, endsLine ? "the end of the line" : ticked(token)),
      habitHelp(before, rest, expected)};
  if (bracket.file != Span::noFile && text[bracket.begin] != '{' &&
      before.find_first_of("\r\n", bracket.begin) != std::string_view::npos)
    problem.notes.push_back({bracket, fmt::format("inside this `{}`", text[bracket.begin])});
  return problem;
}

} // namespace sdfc
