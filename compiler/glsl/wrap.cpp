#include "compiler/glsl/wrap.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/glsl/tokens.hpp"

#include <algorithm>

namespace sdfc {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void appendComment(std::string& out, std::string_view indent, std::string_view words) {
  const std::size_t room = std::max<std::size_t>(longestLine - std::min(indent.size(), longestLine), 40) - 3;
  while (!words.empty()) {
    std::size_t end = words.size() <= room ? words.size() : words.rfind(' ', room);
    const bool isCut = end == npos || end == 0;
    if (isCut) end = room;
    // Not inside a character.
    while (isCut && end > 1 && (words[end] & 0xc0) == 0x80) --end;
    std::string_view part = words.substr(0, end);
    // A backslash would join the next line to the comment.
    out.append(indent).append("// ").append(part).append(part.ends_with('\\') ? "." : "") += '\n';
    words.remove_prefix(std::min(words.find_first_not_of(' ', end), words.size()));
  }
}

/// A place where a line may end, and the next one start.
struct Break {
  std::size_t end, start;
  int depth, cost;
};

std::vector<Break> breaksIn(std::string_view line, const std::vector<std::string_view>& tokens) {
  std::vector<Break> breaks;
  int depth = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::string_view before = tokens[i - 1], after = tokens[i];
    const std::size_t end = before.data() + before.size() - line.data(), start = after.data() - line.data();
    depth += nestingChange(before);
    const Precedence symbol =
        end < start && line.substr(start + after.size(), 1) == " " ? precedenceOf(after) : Precedence::None;
    const bool assigns = before.ends_with('=') && precedenceOf(before) <= Precedence::Assignment;
    const int cost = before == "," || before == ";" || after == ":" ? 0
                     : after == "?"                                 ? 1
                     : symbol >= Precedence::Or                     ? static_cast<int>(symbol) / 3
                     : assigns                                      ? 7
                     : before == "(" && after != ")"                ? 6
                                                                    : -1;
    if (cost >= 0) breaks.push_back({end, start, depth, 8 + 5 * depth + cost});
  }
  return breaks;
}

/// Takes the cheapest breaks: few, outside brackets, and at the symbols that bind least.
void appendCode(std::string& out, std::string_view line, const std::vector<std::string_view>& tokens) {
  constexpr int overflow = 1000;
  const std::size_t indent = line.find_first_not_of(' ');
  std::vector<Break> breaks = breaksIn(line, tokens);
  breaks.insert(breaks.begin(), {0, indent, 0, 0});
  breaks.push_back({line.size(), line.size(), 0, 0});
  const auto indentAfter = [&](std::size_t i) {
    return indent + (i == 0 ? 0 : 2 + 2 * std::clamp(breaks[i].depth, 1, 4));
  };

  std::vector<std::pair<int, std::size_t>> best(breaks.size());
  for (std::size_t from = breaks.size() - 1; from-- > 0;)
    for (std::size_t to = from + 1; to < breaks.size(); ++to) {
      const bool fits = indentAfter(from) + breaks[to].end - breaks[from].start <= longestLine;
      const int cost = best[to].first + breaks[to].cost + (fits ? 0 : overflow);
      if (to == from + 1 || (fits && cost <= best[from].first)) best[from] = {cost, to};
      if (!fits) break;
    }
  for (std::size_t from = 0; from + 1 < breaks.size(); from = best[from].second)
    out.append(indentAfter(from), ' ')
        .append(line.substr(breaks[from].start, breaks[best[from].second].end - breaks[from].start)) += '\n';
}

void appendLine(std::string& out, std::string_view line) {
  std::vector<std::string_view> tokens = wholeTokensOf(line);
  const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
  if (const std::string_view last = tokens.back(); last.starts_with("//")) {
    appendComment(out, indent, last.substr(std::min(last.find_first_not_of("/ "), last.size())));
    tokens.pop_back();
    if (tokens.empty()) return;
    line = line.substr(0, line.find_last_not_of(' ', last.data() - line.data() - 1) + 1);
  }
  appendCode(out, line, tokens);
}

} // namespace

std::string wrapped(std::string_view code) {
  std::string out;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
    end = std::min(code.find('\n', at), code.size());
    std::string line(code.substr(at, end - at));
    if (line.size() <= longestLine) {
      out.append(line) += '\n';
      continue;
    }
    // A sentence that runs on into the next line is filled with it.
    const std::string start = line.substr(0, line.find_first_not_of(' ')) + "// ";
    while (line.starts_with(start) && !line.ends_with('.') && code.substr(end).starts_with('\n' + start)) {
      at = end + start.size();
      end = std::min(code.find('\n', at), code.size());
      line += code.substr(at, end - at);
    }
    appendLine(out, line);
  }
  return out;
}

} // namespace sdfc
