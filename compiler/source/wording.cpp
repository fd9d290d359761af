#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <vector>

namespace sdfc {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  const std::size_t row = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * row);
  for (std::size_t i = 0; i <= a.size(); ++i)
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = cost[i * row + j] = i + j;
      if (i == 0 || j == 0) continue;
      here = std::min({cost[(i - 1) * row + j] + 1, cost[i * row + j - 1] + 1,
                       cost[(i - 1) * row + j - 1] + (lower(a[i - 1]) != lower(b[j - 1]))});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        here = std::min(here, cost[(i - 2) * row + j - 2] + 1);
    }
  return cost.back();
}

} // namespace

std::string printable(std::string_view text) {
  std::string safe = utf8::replace_invalid(text);
  for (char& c : safe)
    if ((c >= 0 && c < ' ') || c == 0x7f) c = c == '\t' ? ' ' : '?';
  return safe;
}

std::string ticked(std::string_view text, std::size_t mostBytes) {
  if (text.size() <= mostBytes) return fmt::format("`{}`", printable(text));
  while (mostBytes > 0 && !startsCharacter(text[mostBytes])) --mostBytes;
  return fmt::format("`{}...`", printable(text.substr(0, mostBytes)));
}

std::string withCommas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string nearMiss(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr std::size_t longestName = 40;
  if (name.size() > longestName) return {};
  std::size_t least = (name.size() + 1) / 3 + 1;
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= name.size() + least || name.size() >= candidate.size() + least) continue;
    const std::size_t distance = editDistance(name, candidate);
    if (distance >= least) continue;
    least = distance;
    best = candidate;
  }
  return best.empty() ? "" : fmt::format("did you mean {}?", ticked(best));
}

std::string decimalCommaHelp(std::string_view code) {
  for (std::size_t comma = code.find(','); comma < code.size(); comma = code.find(',', comma + 1)) {
    std::size_t begin = comma, end = comma + 1;
    while (begin > 0 && isDigit(code[begin - 1])) --begin;
    while (end < code.size() && isDigit(code[end])) ++end;
    if (begin == comma || end == comma + 1) continue;
    if ((begin > 0 && code[begin - 1] == '.') || (end < code.size() && code[end] == '.')) continue;
    // In `1,1,1` or `1,0.5,2,3`, the writer just leaves out spaces.
    const bool runsOn = end + 1 < code.size() && code[end] == ',' && isDigit(code[end + 1]);
    if (runsOn || (begin > 1 && code[begin - 1] == ',' && isDigit(code[begin - 2]))) continue;
    std::string pointed(code.substr(begin, end - begin));
    pointed[comma - begin] = '.';
    return fmt::format("if {} has a decimal comma, write {}", ticked(code.substr(begin, end - begin)),
                       ticked(pointed));
  }
  return {};
}

} // namespace sdfc
