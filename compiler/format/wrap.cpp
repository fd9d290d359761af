// Breaks a line that is too long at its loosest joints. Every break is one that a statement goes on after.
#include "compiler/format/words.hpp"

#include <algorithm>
#include <climits>
#include <span>
#include <utility>

namespace sdfc::format {
namespace {

constexpr int lineWidth = 120;
/// Past this level a line has too little room left to gain by wrapping.
constexpr int deepestWrap = 20;
/// The narrowest brackets that are worth lines of their own.
constexpr int narrowestGroup = 16;

class LongLine {
public:
  /// The words from `first` up to `end`.
  LongLine(std::vector<Word>& all, std::size_t firstWord, std::size_t endWord)
      : words(all), first(firstWord), end(endWord), margin(all[firstWord].indent * indentWidth) {
    while (end > first && words[end - 1].isComment()) --end;
    int column = margin;
    for (std::size_t i = first; i < end; ++i) {
      columns.push_back(column += words[i].hasSpaceBefore);
      column += widthOf(words[i].text.substr(0, words[i].text.find_first_of("\r\n")));
      if (words[i].kind != TokenKind::Close) depth = std::min(depth, words[i].depth);
    }
    columns.push_back(column);
  }

  bool wrap() {
    if (columnOf(end) <= lineWidth || words[first].indent > deepestWrap) return false;
    const auto after = [&](std::initializer_list<std::string_view> spellings) {
      return joints([&](const Word& left, const Word&) {
        return left.role != Role::Prefix && left.isAmong(spellings);
      });
    };
    const auto before = [&](std::initializer_list<std::string_view> spellings) {
      return joints([&](const Word&, const Word& right) { return right.isAmong(spellings); });
    };
    return breakAll(after({";"})) || fill(after({","})) ||
           breakAll(joints([](const Word&, const Word& right) { return right.role == Role::Clause; })) ||
           breakAll(before({"else"})) || fillIfUseful(after({"and", "or"})) ||
           fillIfUseful(before({"|", "&"})) || fillIfUseful(after({"+", "-"})) || breakChain() ||
           openWidestGroup() || fill(after({"*", "/", "%"}));
  }

private:
  /// Each is the index of a word that could start a line.
  using Joints = std::vector<std::size_t>;

  int columnOf(std::size_t word) const { return columns[std::min(word, end) - first]; }

  Joints joints(const auto& wanted) const {
    Joints found;
    for (std::size_t i = first + 1; i < end; ++i)
      if (words[i].depth == depth && words[i].kind != TokenKind::Close && wanted(words[i - 1], words[i]))
        found.push_back(i);
    return found;
  }

  /// Says whether the break is new.
  bool breakBefore(std::size_t word) {
    std::size_t code = word;
    while (words[code].isComment()) ++code;
    if (words[code].startsLine) return false;
    words[word].lineBreaks = 1;
    return words[code].startsLine = true;
  }

  bool breakAll(const Joints& places) {
    bool changed = false;
    for (const std::size_t place : places) changed |= breakBefore(place);
    return changed;
  }

  /// Puts as much on each line as fits.
  bool fill(const Joints& places) {
    Joints chosen;
    int shift = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (columnOf(i + 1 < places.size() ? places[i + 1] : end) - shift <= lineWidth) continue;
      chosen.push_back(places[i]);
      shift = columnOf(places[i]) - margin - indentWidth;
    }
    return breakAll(chosen);
  }

  /// A lone operator beside an operand that needs wrapping anyway stays where it is.
  bool fillIfUseful(const Joints& places) {
    if (places.size() == 1 && (columnOf(places[0]) > lineWidth ||
                               margin + indentWidth + columnOf(end) - columnOf(places[0]) > lineWidth))
      return false;
    return fill(places);
  }

  bool breakChain() {
    if (!joints([](const Word&, const Word& right) { return right.role == Role::Infix; }).empty())
      return false;
    Joints calls = joints([](const Word& left, const Word& right) { return left.is(")") && right.is("."); });
    // A call that follows a closing line stays beside its bracket.
    std::erase_if(calls, [&](std::size_t dot) {
      return words[dot - 1].startsLine || words[dot + 1].kind != TokenKind::Name || dot + 2 >= end ||
             !words[dot + 2].is("(") || words[dot + 1].lineBreaks > 0;
    });
    return !calls.empty() && columnOf(calls[0]) <= lineWidth && breakAll(calls);
  }

  int widthInside(std::size_t opener) const { return columnOf(words[opener].partner) - columnOf(opener + 1); }

  bool openWidestGroup() {
    std::size_t widest = end;
    for (std::size_t i = first; i < end && columnOf(i) < lineWidth; ++i)
      if (words[i].kind == TokenKind::Open && widthInside(i) >= narrowestGroup &&
          (widest == end || widthInside(i) > widthInside(widest)))
        widest = i;
    return widest != end && open(hugged(widest));
  }

  /// In `paint(p => material(...))` and `polygon([...])`, the inner brackets are the ones to open.
  std::size_t hugged(std::size_t opener) const {
    const Word& last = words[words[opener].partner - 1];
    if (last.kind != TokenKind::Close || last.partner >= end || words[opener].role != Role::Items ||
        columnOf(last.partner) >= lineWidth || widthInside(last.partner) < narrowestGroup)
      return opener;
    for (std::size_t i = opener + 1; i < last.partner; ++i)
      if (words[i].is(",") && words[i].depth == last.depth) return opener;
    const bool isLambdaBody =
        words[last.partner - 1].is("=>") || (last.partner > opener + 2 && words[last.partner - 2].is("=>"));
    return last.partner == opener + 1 || isLambdaBody ? hugged(last.partner) : opener;
  }

  /// Gives each item a line, but leaves a list of plain numbers to be filled.
  bool open(std::size_t opener) {
    const std::size_t closer = words[opener].partner;
    const std::span<Word> inside = std::span(words).subspan(opener + 1, closer - opener - 1);
    const bool isTable = std::ranges::none_of(inside, [](const Word& word) {
      return word.kind == TokenKind::Name || word.kind == TokenKind::String;
    });
    Joints places{opener + 1, closer};
    std::size_t last = opener;
    for (std::size_t i = opener + 1; i < closer; ++i) {
      if (!isTable && words[i].depth == words[opener].depth + 1 && words[i].isAmong({",", ";"}))
        places.push_back(i + 1);
      if (!words[i].isComment()) last = i;
    }
    if (!breakAll(places)) return false;
    words[last].gainsComma = words[opener].role == Role::Items && last != opener && !words[last].is(",");
    return true;
  }

  std::vector<Word>& words;
  std::size_t first, end;
  int margin;
  /// Where each word starts, and where the last ends.
  std::vector<int> columns;
  /// That of the outermost words.
  int depth = INT_MAX;
};

} // namespace

bool wrapLongLines(std::vector<Word>& words) {
  std::vector<LongLine> lines;
  for (std::size_t first = 0, i = 1; i <= words.size(); ++i)
    if (i == words.size() || words[i].lineBreaks > 0) lines.emplace_back(words, std::exchange(first, i), i);
  bool changed = false;
  for (LongLine& line : lines) changed |= line.wrap();
  return changed;
}

} // namespace sdfc::format
