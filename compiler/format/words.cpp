// Finds each token's role, and the space before it.
#include "compiler/format/words.hpp"

#include <algorithm>

namespace sdfc::format {
namespace {

bool endsLines(const SourceToken& token) {
  return token.lineBreaks > 0 ||
         (token.kind == TokenKind::Comment && token.text.find_first_of("\r\n") != std::string_view::npos);
}

/// The next token that is no comment. Its `lineBreaks` tells only whether any line ends before it.
SourceToken codeAfter(std::string_view text, SourceToken token) {
  bool isLater = false;
  do {
    token = tokenFrom(text, token.end());
    isLater |= endsLines(token);
  } while (token.kind == TokenKind::Comment);
  token.lineBreaks = isLater;
  return token;
}

/// `2 .e1` and `2 .deg` would each become one number.
bool wouldJoinNumber(std::string_view text, const Word& dot) {
  const std::string_view name = codeAfter(text, dot).text;
  return name == "deg" || ((name[0] == 'e' || name[0] == 'E') && (name.size() == 1 || name[1] <= '9'));
}

class WordReader {
public:
  explicit WordReader(std::string_view source) : text(source) {}

  std::vector<Word> read() {
    int droppedBreaks = 0;
    for (const SourceToken& token : sceneTokens(text)) {
      Word word{token};
      word.lineBreaks = std::max(word.lineBreaks, droppedBreaks);
      const bool isDropped = word.is(";") && isNeedless(word);
      droppedBreaks = isDropped ? word.lineBreaks : 0;
      if (!isDropped) add(word);
    }
    return std::move(words);
  }

private:
  bool isNeedless(const Word& semicolon) const {
    const SourceToken next = codeAfter(text, semicolon);
    return !last.endsOperand() || lineHasEnded || semicolon.lineBreaks > 0 || next.lineBreaks > 0 ||
           next.kind == TokenKind::End || next.isAmong({";", "}"});
  }

  void add(Word word) {
    const bool hugsBracket =
        word.kind == TokenKind::Close || (!words.empty() && words.back().kind == TokenKind::Open);
    word.lineBreaks = words.empty() ? 0 : std::min(word.lineBreaks, hugsBracket ? 1 : 2);
    word.depth = static_cast<int>(open.size());
    lineHasEnded |= endsLines(word);
    if (!word.isComment()) {
      word.startsLine = lineHasEnded;
      word.startsItem = startsItem(word);
      findRole(word);
    }
    word.hasSpaceBefore = !words.empty() && word.lineBreaks == 0 && needsSpace(words.back(), word);
    words.push_back(word);
    if (word.isComment()) return;
    last = word;
    lineHasEnded = false;
  }

  bool startsItem(const Word& word) const {
    if (word.kind == TokenKind::Close) return false;
    if (last.kind == TokenKind::End || last.kind == TokenKind::Open || last.isAmong({",", ";"})) return true;
    const bool isAmongStatements = open.empty() || words[open.back()].role == Role::Block;
    return isAmongStatements && word.startsLine && last.endsOperand() &&
           !word.isAmong({".", "|", "&", "then", "else"});
  }

  void findRole(Word& word) {
    const bool followsOperand = last.endsOperand() && !word.startsItem;
    if (word.kind == TokenKind::Open) {
      word.role = bracketRole(word, followsOperand);
      open.push_back(words.size());
    } else if (word.kind == TokenKind::Close) {
      Word& opener = words[word.partner = open.back()];
      opener.partner = words.size();
      word.role = opener.role;
      word.depth = opener.depth;
      open.pop_back();
    } else if (followsOperand && word.isAmong({"for", "if"})) {
      word.role = Role::Clause;
      word.startsItem = true;
      words[open.back()].role = Role::Group;
    } else if (followsOperand && word.is("step")) {
      word.kind = TokenKind::Keyword;
    } else if (word.is("=") && !open.empty() && words[open.back()].is("(")) {
      word.role = Role::Naming;
    } else if (word.isAmong(
                   {"+", "-", "*", "/", "%", "|", "&", "and", "or", "<", ">", "<=", ">=", "==", "!="})) {
      word.role = followsOperand ? Role::Infix : Role::Prefix;
    }
  }

  Role bracketRole(const Word& opener, bool followsOperand) const {
    if (opener.is("(")) return followsOperand ? Role::Items : Role::Group;
    if (opener.is("[")) return followsOperand ? Role::Group : Role::Items;
    const SourceToken first = codeAfter(text, opener);
    const bool isRecord = first.kind == TokenKind::Name && codeAfter(text, first).is(":");
    return isRecord || last.is("let") ? Role::Items : Role::Block;
  }

  bool needsSpace(const Word& left, const Word& right) const {
    if (right.isAmong({",", ";", ":"})) return false;
    if (left.kind == TokenKind::Open) return left.role == Role::Block && right.kind != TokenKind::Close;
    if (right.kind == TokenKind::Close) return right.role == Role::Block;
    if (left.isComment() || right.isComment()) return true;
    if (right.is(".")) return left.kind == TokenKind::Number && wouldJoinNumber(text, right);
    if (left.role == Role::Prefix || left.role == Role::Naming || right.role == Role::Naming) return false;
    if (left.isAmong({".", "^"}) || right.is("^")) return false;
    return right.kind != TokenKind::Open || !left.endsOperand();
  }

  std::string_view text;
  std::vector<Word> words;
  std::vector<std::size_t> open;
  /// The last that is no comment, and whether a line has ended since.
  Word last;
  bool lineHasEnded = false;
};

} // namespace

std::vector<Word> wordsOf(std::string_view text) { return WordReader(text).read(); }

} // namespace sdfc::format
