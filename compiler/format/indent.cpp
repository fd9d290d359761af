// A line is one level in from the line that opened its bracket, or that began the expression it continues.
#include "compiler/format/words.hpp"

#include <algorithm>
#include <span>

namespace sdfc::format {
namespace {

class Indenter {
public:
  void run(std::span<Word> words) {
    std::size_t comments = 0;
    for (std::size_t i = 0; i <= words.size(); ++i) {
      if (i < words.size() && words[i].isComment()) continue;
      const bool closes = i == words.size() || words[i].kind == TokenKind::Close;
      const int own = closes ? brackets.back().outer : levelOf(words[i]);
      for (Word& comment : words.subspan(comments, i - comments))
        comment.indent = isDisabledCall(comment) ? brackets.back().expression + 1 : closes ? own + 1 : own;
      comments = i + 1;
      if (i < words.size()) pass(words[i], own);
    }
  }

private:
  struct OpenIf {
    int level, elseLevel;
  };
  struct Bracket {
    /// The levels of the line that opened it, and of that where the latest expression in it began.
    int outer, expression;
    std::vector<OpenIf> ifs;
  };

  /// A step of a chain that has been commented out stays in line with the others.
  bool isDisabledCall(const Word& comment) const {
    const SourceToken dot = tokenFrom(comment.text, 2);
    return comment.lineBreaks == 1 && last && last->endsOperand() && dot.is(".") &&
           tokenFrom(comment.text, dot.end()).kind == TokenKind::Name;
  }

  bool startsBody() const { return last && last->isAmong({"=", "=>", ":", "then", "else", "in"}); }

  /// If it started a line.
  int levelOf(const Word& word) const {
    const Bracket& bracket = brackets.back();
    if (word.startsItem) return bracket.outer + 1;
    if (word.is("then")) return bracket.ifs.back().level + 1;
    if (word.is("else")) return bracket.ifs.back().elseLevel;
    return (startsBody() ? line : bracket.expression) + 1;
  }

  void pass(Word& word, int level) {
    Bracket& bracket = brackets.back();
    if (word.startsLine && last && last->is("then")) bracket.ifs.back().elseLevel = line;
    if (word.startsLine) line = word.indent = level;
    if (word.startsItem) bracket.expression = std::min(line, bracket.outer + 1);
    if (word.startsLine && (startsBody() || word.isAmong({"then", "else"}))) bracket.expression = line;

    if (word.is("if") && word.role != Role::Clause) {
      const bool leads = word.startsLine || !last;
      bracket.ifs.push_back({line, leads ? line : last->is("else") ? lastElseLevel : line + 1});
    } else if (word.is("then") && word.startsLine) {
      bracket.ifs.back().elseLevel = line;
    } else if (word.is("else")) {
      lastElseLevel = bracket.ifs.back().elseLevel;
      bracket.ifs.pop_back();
    } else if (word.kind == TokenKind::Open) {
      brackets.push_back({line, line});
    } else if (word.kind == TokenKind::Close) {
      line = std::min(line, bracket.outer);
      brackets.pop_back();
    }
    last = &word;
  }

  std::vector<Bracket> brackets{{-1, 0}};
  const Word* last = nullptr;
  /// The level of this line, or of the one that opened the brackets that it has closed.
  int line = 0;
  int lastElseLevel = 0;
};

} // namespace

void indent(std::vector<Word>& words) { Indenter().run(words); }

} // namespace sdfc::format
