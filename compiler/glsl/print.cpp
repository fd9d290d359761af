#include "compiler/glsl/print.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

enum Precedence : std::uint8_t { Choice, Or, And, Bits, Equality, Order, Shift, Sum, Product, Unary, Atom };

Precedence precedenceOf(const Term& term) {
  static const std::map<std::string_view, Precedence> symbols{
      {"||", Or},   {"&&", And},    {"&", Bits},    {"|", Bits},   {"==", Equality}, {"!=", Equality},
      {"<", Order}, {">", Order},   {"<=", Order},  {">=", Order}, {">>", Shift},    {"+", Sum},
      {"-", Sum},   {"*", Product}, {"/", Product}, {"%", Product}};
  if (term->kind == Term::Kind::Infix) return symbols.at(term->text);
  if (term->kind == Term::Kind::Choice) return Choice;
  return term->kind == Term::Kind::Prefix || term->value < 0 ? Unary : Atom;
}

void append(std::string& out, const Term& term, int least = Choice) {
  const Precedence own = precedenceOf(term);
  const std::vector<Term>& parts = term->parts;
  if (own < least) out += '(';
  switch (term->kind) {
  case Term::Kind::Literal:
  case Term::Kind::Name: out += term->text; break;
  case Term::Kind::Call:
    out += term->text + '(';
    for (const Term& part : parts) append(out += &part == parts.data() ? "" : ", ", part);
    out += ')';
    break;
  case Term::Kind::Member:
    append(out, parts[0], Atom);
    out += '.' + term->text;
    break;
  case Term::Kind::Index:
    append(out, parts[0], Atom);
    append(out += '[', parts[1]);
    out += ']';
    break;
  case Term::Kind::Prefix: append(out += term->text, parts[0], Atom); break;
  case Term::Kind::Infix:
    append(out, parts[0], own);
    append(out += ' ' + term->text + ' ', parts[1], own + 1);
    break;
  case Term::Kind::Choice:
    append(out, parts[0], Or);
    append(out += " ? ", parts[1], Or);
    append(out += " : ", parts[2], Or);
    break;
  }
  if (own < least) out += ')';
}

std::string declaration(const Term& name) { return name->type + ' ' + name->text; }

std::string assignment(const Term& target, const Term& value) {
  const bool updates = value->kind == Term::Kind::Infix && value->type != "bool" && value->parts[0] == target;
  if (!updates) return fmt::format("{} = {};", print(target), print(value));
  if (value->text == "+" && value->parts[1].is(1)) return print(target) + "++;";
  return fmt::format("{} {}= {};", print(target), value->text, print(value->parts[1]));
}

/// A statement's first line, without a brace.
std::string head(const Statement& statement) {
  const auto& [kind, target, value, end, inner, otherwise, comment] = statement;
  switch (kind) {
  case Statement::Kind::Declare: return declaration(target) + (value ? " = " + print(value) : "") + ';';
  case Statement::Kind::Assign: return assignment(target, value);
  case Statement::Kind::Do: return print(value) + ';';
  case Statement::Kind::Return: return "return " + print(value) + ';';
  case Statement::Kind::Break: return "break;";
  case Statement::Kind::If: return "if (" + print(value) + ')';
  case Statement::Kind::For: break;
  }
  return fmt::format("for ({} = {}; {}; {}++)", declaration(target), print(value),
                     print(infix(target, "<", end)), target->text);
}

bool isBlock(const Statement& statement) { return statement.kind >= Statement::Kind::If; }

void append(std::string& out, const std::vector<Statement>& statements, std::size_t depth) {
  const std::string indent(2 * depth, ' ');
  for (const Statement& first : statements) {
    out += indent + head(first);
    // A block's only statement joins its line, unless that would hide a declaration, an `else` or a loop.
    const Statement* last = &first;
    while (isBlock(*last) && last->otherwise.empty() && last->inner.size() == 1) {
      const Statement& only = last->inner[0];
      const bool testsLoop = last->kind == Statement::Kind::For && only.kind == Statement::Kind::If;
      if (only.kind == Statement::Kind::Declare || (isBlock(only) && !testsLoop) || !only.otherwise.empty())
        break;
      out += ' ' + head(only);
      last = &only;
    }
    if (isBlock(*last)) {
      append(out += " {\n", last->inner, depth + 1);
      if (!last->otherwise.empty()) append(out += indent + "} else {\n", last->otherwise, depth + 1);
      out += indent + '}';
    }
    out += last->comment.empty() ? "\n" : " // " + last->comment + '\n';
  }
}

std::string commentLine(std::string_view comment) {
  return comment.empty() ? "" : fmt::format("// {}\n", comment);
}

} // namespace

std::string print(const Term& term) {
  std::string text;
  append(text, term);
  return text;
}

std::string print(const Function& function, const Body& body) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const auto& [name, qualifier] : function.parameters)
    parameters.push_back(qualifier + (qualifier.empty() ? "" : " ") + declaration(name));
  std::string text = fmt::format("{} {}({}) {{", function.type, function.name, fmt::join(parameters, ", "));
  const std::vector<Statement>& statements = body.statements();
  constexpr std::size_t longestLine = 130;
  if (statements.size() == 1 && !isBlock(statements[0]) &&
      text.size() + head(statements[0]).size() < longestLine)
    return fmt::format("{}{} {} }}", commentLine(function.comment), text, head(statements[0]));
  append(text += '\n', statements, 1);
  return commentLine(function.comment) + text + '}';
}

std::string printGlobal(std::string_view qualifier, const Term& name, const Term& value,
                        std::string_view comment) {
  return fmt::format("{}{}{}{};{}{}", qualifier, qualifier.empty() ? "" : " ", declaration(name),
                     value ? " = " + print(value) : "", comment.empty() ? "" : " // ", comment);
}

std::string printArray(std::string_view name, std::span<const Term> items) {
  std::string text = fmt::format("const {0} {1}[{2}] = {0}[](", items[0]->type, name, items.size());
  const auto perLine = static_cast<std::size_t>(12 / items[0].width());
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string item = print(items[i]);
    std::erase(item, ' ');
    text += (i % perLine == 0 ? "\n  " : "") + item + (i + 1 < items.size() ? "," : ");");
  }
  return text;
}

std::size_t arraySlotsIn(std::string_view code) {
  constexpr std::string_view start = "\nconst ";
  std::size_t slots = 0;
  for (std::size_t at = code.find(start); at != std::string_view::npos; at = code.find(start, at + 1))
    if (const std::size_t end = code.find_first_of("[=", at); code[end] == '[')
      slots += std::strtoul(&code[end + 1], nullptr, 10);
  return slots;
}

std::string printStruct(std::string_view name, const std::vector<Term>& fields, std::string_view comment) {
  std::string text = fmt::format("{}struct {} {{", commentLine(comment), name);
  for (const Term& field : fields) text += ' ' + declaration(field) + ';';
  return text + " };";
}

std::string printConstant(const std::string& name, const Term& value) {
  return printGlobal("const", variable(value->type, name), value) + '\n';
}

} // namespace sdfc
