// Writes words as lines. Comments at the ends of neighbouring lines are put in one column.
#include "compiler/format/words.hpp"
#include "compiler/source/wording.hpp"

#include <algorithm>

namespace sdfc::format {
namespace {

struct PrintedLine {
  std::string code;
  std::string_view comment;
};

std::string_view withoutTrailingBlanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\f") + 1);
}

void appendBlockComment(std::vector<PrintedLine>& lines, std::string_view comment) {
  for (std::size_t end = 0; (end = comment.find_first_of("\r\n")) != std::string_view::npos;) {
    lines.back().code += withoutTrailingBlanks(comment.substr(0, end));
    lines.emplace_back();
    comment.remove_prefix(end + (comment.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  lines.back().code += comment;
}

std::vector<PrintedLine> linesOf(const std::vector<Word>& words) {
  std::vector<PrintedLine> lines;
  for (const Word& word : words) {
    const bool isFirst = lines.empty() || word.lineBreaks > 0;
    if (isFirst) {
      lines.resize(lines.size() + std::max(word.lineBreaks, 1));
      lines.back().code.assign(static_cast<std::size_t>(word.indent) * indentWidth, ' ');
    }
    if (word.text.starts_with("//") && !isFirst) {
      lines.back().comment = withoutTrailingBlanks(word.text);
      continue;
    }
    if (word.hasSpaceBefore && !isFirst) lines.back().code += ' ';
    if (word.text.starts_with("/*"))
      appendBlockComment(lines, word.text);
    else
      lines.back().code += withoutTrailingBlanks(word.text);
    if (word.gainsComma) lines.back().code += ',';
  }
  return lines;
}

} // namespace

int widthOf(std::string_view text) { return static_cast<int>(std::ranges::count_if(text, startsCharacter)); }

std::string print(const std::vector<Word>& words, std::string_view lineEnd) {
  constexpr int gap = 2;
  const std::vector<PrintedLine> lines = linesOf(words);
  std::string text;
  int column = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text += lines[i].code;
    if (lines[i].comment.empty()) {
      column = 0;
    } else {
      if (column == 0)
        for (std::size_t next = i; next < lines.size() && !lines[next].comment.empty(); ++next)
          column = std::max(column, widthOf(lines[next].code) + gap);
      text.append(static_cast<std::size_t>(column - widthOf(lines[i].code)), ' ').append(lines[i].comment);
    }
    text += lineEnd;
  }
  return text;
}

} // namespace sdfc::format
