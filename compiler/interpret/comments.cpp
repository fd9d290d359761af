#include "compiler/interpret/comments.hpp"

#include <algorithm>

namespace sdfc {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view blanks = " \t", lineEnds = "\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

std::size_t lineStart(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.find_last_of(lineEnds, at - 1) + 1;
}

std::size_t lineEnd(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of(lineEnds, at), text.size());
}

std::size_t nextLine(std::string_view text, std::size_t at) {
  const std::size_t end = lineEnd(text, at);
  return std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size());
}

/// From whole lines of comments.
DocComment wordsOf(std::string_view text) {
  std::string words;
  for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
    std::string_view line = trimmed(text.substr(at, lineEnd(text, at) - at));
    if (line.ends_with("*/") && !line.starts_with("//")) line = trimmed(line.substr(0, line.size() - 2));
    line.remove_prefix(std::min(line.find_first_not_of(line.starts_with("//") ? "/" : "/*"), line.size()));
    if (line.starts_with(' ')) line.remove_prefix(1);
    for (const char c : line) words += static_cast<unsigned char>(c) < ' ' || c == 0x7f ? ' ' : c;
    words += '\n';
  }
  const std::string_view kept = trimmed(words);
  return kept.empty() ? nullptr : std::make_shared<const std::string>(kept);
}

/// Where the comment starts that ends just above the line at `line`.
std::size_t startAbove(std::string_view text, std::size_t line) {
  while (line > 0) {
    const std::size_t end = line - (text.substr(0, line).ends_with("\r\n") ? 2 : 1),
                      start = lineStart(text, end);
    const std::string_view above = trimmed(text.substr(start, end - start));
    if (above.starts_with("//")) {
      line = start;
      continue;
    }
    const std::size_t opening = above.ends_with("*/") ? text.rfind("/*", end) : npos;
    const bool isAlone =
        opening != npos && text.find_first_not_of(blanks, lineStart(text, opening)) == opening;
    return isAlone ? lineStart(text, opening) : line;
  }
  return line;
}

} // namespace

DocComment openingComment(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with("/*")) return wordsOf(text.substr(0, text.find("*/", 2)));
  std::size_t end = 0;
  while (trimmed(text.substr(end, lineEnd(text, end) - end)).starts_with("//")) end = nextLine(text, end);
  return wordsOf(text.substr(0, end));
}

DocComment commentOf(std::string_view text, Span definition, bool isFunction) {
  std::string lines;
  if (const std::size_t line = lineStart(text, definition.begin);
      text.find_first_not_of(blanks, line) == definition.begin) {
    const std::size_t start = startAbove(text, line);
    if (isFunction || !trimmed(text.substr(0, start)).empty()) lines = text.substr(start, line - start);
  }
  const std::string_view rest =
      trimmed(text.substr(definition.end, lineEnd(text, definition.end) - definition.end));
  if (rest.starts_with("//")) lines += rest;
  return wordsOf(lines);
}

} // namespace sdfc
