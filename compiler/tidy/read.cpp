#include "compiler/tidy/read.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/glsl/tokens.hpp"

#include <stdexcept>

namespace sdfc {
namespace {

using Kind = Statement::Kind;

Term node(Term::Kind kind, std::string_view text, std::vector<Term> parts = {}) {
  return Term(Term::Node{kind, "", std::string(text), std::move(parts)});
}

Term number(std::string_view digits) {
  const bool isFloat = !digits.starts_with("0x") && digits.find_first_of(".e") != std::string_view::npos;
  const std::string text(digits);
  const char* type = isFloat ? "float" : digits.ends_with('u') ? "uint" : "int";
  // Only zeros, ones and whole numbers are ever folded.
  const bool isPlain = !isFloat || digits.ends_with(".0");
  return Term(Term::Node{Term::Kind::Literal,
                         type,
                         text,
                         {},
                         isPlain ? static_cast<double>(std::strtoll(text.c_str(), nullptr, 0)) : 0.5});
}

class Reader {
public:
  explicit Reader(std::string_view text) : code(text), tokens(wholeTokensOf(text)) {}

  FunctionCode function() {
    FunctionCode made;
    made.head.comment = commentsAbove();
    made.head.type = take();
    made.head.name = take();
    expect("(");
    while (!accept(")")) {
      const bool isQualified = peek(2) != "," && peek(2) != ")";
      const std::string qualifier(isQualified ? take() : ""), type(take());
      made.head.parameters.emplace_back(variable(type, std::string(take())), qualifier);
      accept(",");
    }
    made.body = block();
    addLine(made.head.comment, commentsAbove());
    return made;
  }

  Struct structure() {
    Struct made{.comment = commentsAbove()};
    expect("struct");
    made.name = take();
    made.fields = block();
    expect(";");
    addLine(made.comment, commentsAbove());
    return made;
  }

private:
  std::string_view peek(std::size_t ahead = 0) const {
    return at + ahead < tokens.size() ? tokens[at + ahead] : "";
  }
  std::string_view take() { return tokens.at(at++); }
  bool accept(std::string_view token) { return peek() == token && ++at > 0; }
  void expect(std::string_view token) {
    if (!accept(token)) throw std::logic_error("no `" + std::string(token) + "` in " + std::string(code));
  }

  static void addLine(std::string& lines, std::string_view line) {
    if (!line.empty()) lines.append(lines.empty() ? "" : "\n").append(line);
  }
  std::string_view takeComment() {
    const std::string_view text = take().substr(2);
    return text.substr(text.starts_with(' ') ? 1 : 0);
  }
  std::string commentsAbove() {
    std::string lines;
    for (bool isFirst = true; peek().starts_with("//"); isFirst = false)
      lines.append(isFirst ? "" : "\n").append(takeComment());
    return lines;
  }
  std::string commentBeside() {
    if (!peek().starts_with("//")) return {};
    const std::string_view between(tokens[at - 1].data(), peek().data() - tokens[at - 1].data());
    return std::string(between.find('\n') == std::string_view::npos ? takeComment() : "");
  }

  /// block: "{" statement* "}" | statement
  Statements block() {
    Statements list;
    const bool isBraced = accept("{");
    for (bool isFirst = true; isFirst || isBraced; isFirst = false) {
      std::string above = commentsAbove();
      if (isBraced && accept("}")) break;
      const std::size_t first = list.size();
      statement(list);
      list[first].above = std::move(above);
      if (list[first].comment.empty()) list[first].comment = commentBeside();
    }
    return list;
  }

  void statement(Statements& list) {
    if (peek().starts_with('#'))
      return list.push_back({.kind = Kind::Directive, .comment = std::string(take())});
    if (peek() == "if" || peek() == "while" || peek() == "for") return list.push_back(control());
    if (accept("return"))
      list.push_back({Kind::Return, {}, peek() == ";" ? Term() : expression()});
    else if (peek() == "break" || peek() == "continue")
      list.push_back({take() == "break" ? Kind::Break : Kind::Continue});
    else
      simple(list);
    expect(";");
  }

  Statement control() {
    const std::string_view word = take();
    Statement made{word == "if" ? Kind::If : word == "for" ? Kind::For : Kind::While};
    const bool isFor = made.kind == Kind::For;
    expect("(");
    if (isFor && peek() != ";") simple(made.start);
    if (isFor) expect(";");
    made.value = expression();
    if (isFor && accept(";") && peek() != ")") simple(made.step);
    expect(")");
    made.inner = block();
    if (made.kind == Kind::If && accept("else")) made.otherwise = block();
    return made;
  }

  /// simple: "const"? type declarator ("," declarator)* | effect ("," effect)*
  void simple(Statements& list) {
    const bool isConstant = accept("const");
    const std::size_t afterType = peek(1) == "[" && peek(3) == "]" ? 4 : 1;
    const bool declares = isName(peek()) && isName(peek(afterType));
    std::string type(declares ? take() : "");
    if (declares) type += arraySize();
    for (bool isFirst = true; isFirst || accept(","); isFirst = false) {
      if (!declares) {
        list.push_back(effect());
        continue;
      }
      const std::string name(take()), size = arraySize();
      list.push_back({.kind = Kind::Declare,
                      .target = variable(type + size, name),
                      .value = accept("=") ? expression() : Term(),
                      .isConstant = isConstant});
    }
  }

  std::string arraySize() {
    if (!accept("[")) return {};
    const std::string size = print(expression());
    expect("]");
    return '[' + size + ']';
  }

  Statement effect() {
    const Term target = operation(Precedence::Or);
    if (accept("=")) return {Kind::Assign, target, expression()};
    if (!peek().ends_with('=')) return {Kind::Do, {}, target};
    const std::string_view symbol = take();
    return {Kind::Assign, target,
            node(Term::Kind::Infix, symbol.substr(0, symbol.size() - 1), {target, expression()})};
  }

  /// expression: operation ("?" expression ":" expression | "=" expression)?
  Term expression() {
    Term first = operation(Precedence::Or);
    if (accept("=")) return node(Term::Kind::Infix, "=", {first, expression()});
    if (!accept("?")) return first;
    const Term then = expression();
    expect(":");
    return node(Term::Kind::Choice, "?", {first, then, expression()});
  }

  Term operation(Precedence least) {
    Term left = operand();
    for (Precedence own = precedenceOf(peek()); own >= least; own = precedenceOf(peek())) {
      const std::string_view symbol = take();
      left = node(Term::Kind::Infix, symbol, {left, operation(tighter(own))});
    }
    return left;
  }

  Term operand() {
    const std::string_view first = take();
    if (first == "-" || first == "!" || first == "~" || first == "++" || first == "--")
      return node(Term::Kind::Prefix, first, {operand()});
    Term term = first == "("                          ? expression()
                : first == "true" || first == "false" ? boolean(first == "true")
                : isName(first)                       ? node(Term::Kind::Name, first)
                                                      : number(first);
    if (first == "(") expect(")");
    while (Term longer = suffixed(term)) term = std::move(longer);
    return term;
  }

  Term suffixed(const Term& term) {
    if (accept(".")) return node(Term::Kind::Member, take(), {term});
    if (peek() == "++" || peek() == "--") return node(Term::Kind::Postfix, take(), {term});
    if (peek().starts_with("/* ")) {
      const std::string_view note = take();
      return term.noted(std::string(note.substr(3, note.size() - 6)));
    }
    if (accept("[")) {
      const Term index = expression();
      expect("]");
      return node(Term::Kind::Index, "", {term, index});
    }
    if (!accept("(")) return {};
    std::vector<Term> args;
    for (; !accept(")"); accept(",")) args.push_back(expression());
    return node(Term::Kind::Call, print(term), std::move(args));
  }

  std::string_view code;
  std::vector<std::string_view> tokens;
  std::size_t at = 0;
};

} // namespace

FunctionCode readFunction(std::string_view code) { return Reader(code).function(); }
Struct readStruct(std::string_view code) { return Reader(code).structure(); }

} // namespace sdfc
