#include "compiler/glsl/print.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sdfc {
namespace {

using enum Precedence;
using Kind = Statement::Kind;

Precedence precedenceOf(const Term& term) {
  if (term->kind == Term::Kind::Spelled) return precedenceOf(term->parts[0]);
  if (term->kind == Term::Kind::Infix) return sdfc::precedenceOf(term->text);
  if (term->kind == Term::Kind::Choice) return Choice;
  return term->kind == Term::Kind::Prefix || term->value < 0 ? Unary : Atom;
}

/// Few readers know how these bind, so what is inside them gets brackets that it does not need.
Precedence leastBeside(Precedence own, const Term& operand, Precedence needed) {
  const bool isObscure = (own >= BitOr && own <= BitAnd) || own == Shift;
  if (precedenceOf(operand) == own) return needed;
  return isObscure ? Unary : own == Or ? tighter(And) : needed;
}

void append(std::string& out, const Term& term, Precedence least = Choice) {
  const Precedence own = precedenceOf(term);
  const std::vector<Term>& parts = term->parts;
  if (own < least) out += '(';
  switch (term->kind) {
  case Term::Kind::Literal:
  case Term::Kind::Name: out += term->text; break;
  case Term::Kind::Call:
    out.append(term->text) += '(';
    for (const Term& part : parts) append(out += &part == parts.data() ? "" : ", ", part);
    out += ')';
    break;
  case Term::Kind::Member:
    append(out, parts[0], Atom);
    (out += '.') += term->text;
    break;
  case Term::Kind::Index:
    append(out, parts[0], Atom);
    append(out += '[', parts[1]);
    out += ']';
    break;
  case Term::Kind::Prefix: append(out += term->text, parts[0], Atom); break;
  case Term::Kind::Postfix:
    append(out, parts[0], Atom);
    out += term->text;
    break;
  case Term::Kind::Infix:
    append(out, parts[0], leastBeside(own, parts[0], own));
    append((out += ' ').append(term->text) += ' ', parts[1], leastBeside(own, parts[1], tighter(own)));
    break;
  case Term::Kind::Choice:
    append(out, parts[0], Or);
    append(out += " ? ", parts[1], Or);
    append(out += " : ", parts[2]);
    break;
  case Term::Kind::Spelled: append(out, parts[0]); break;
  case Term::Kind::Noted:
    append(out, parts[0], Atom);
    out.append(" /* ").append(term->text).append(" */");
    break;
  }
  if (own < least) out += ')';
}

std::string declaration(const Term& name) {
  const std::size_t size = std::min(name->type.find('['), name->type.size());
  return name->type.substr(0, size) + ' ' + name->text + name->type.substr(size);
}

std::string assignment(const Term& target, const Term& value) {
  const Precedence own = precedenceOf(value);
  const bool updates = value->kind == Term::Kind::Infix && own >= BitOr && own != Equality && own != Order &&
                       value->parts[0] == target;
  if (!updates) return print(target) + " = " + print(value);
  if (value->text == "+" && value->parts[1].is(1) && value->parts[1].width() == 1)
    return print(target) + "++";
  return fmt::format("{} {}= {}", print(target), value->text, print(value->parts[1]));
}

/// A note on a whole value stands at the end of its line.
bool endsWithNote(const Term& value, std::string_view comment) {
  return value && value->kind == Term::Kind::Noted && comment.empty();
}

std::string beside(std::string_view comment) { return comment.empty() ? "" : fmt::format(" // {}", comment); }

std::string clause(const Statement& statement, const Term& value) {
  if (statement.kind == Kind::Assign) return assignment(statement.target, value);
  if (statement.kind == Kind::Do) return print(value);
  if (statement.kind == Kind::Return) return value ? "return " + print(value) : "return";
  if (statement.kind != Kind::Declare) return statement.kind == Kind::Break ? "break" : "continue";
  return (statement.isConstant ? "const " : "") + declaration(statement.target) +
         (value ? " = " + print(value) : "");
}

std::string line(const Statement& statement) {
  const Term& value = statement.value;
  if (endsWithNote(value, statement.comment))
    return clause(statement, value->parts[0]) + ';' + beside(value->text);
  return clause(statement, value) + ';' + beside(statement.comment);
}

std::string clauses(const Statements& list) {
  std::string text;
  for (const Statement& own : list) {
    if (!text.empty()) text += ", ";
    const bool sharesType = !text.empty() && own.kind == Kind::Declare;
    text += sharesType ? assignment(own.target, own.value) : clause(own, own.value);
  }
  return text;
}

std::string head(const Statement& block) {
  if (block.kind == Kind::For)
    return fmt::format("for ({}; {}; {})", clauses(block.start), print(block.value), clauses(block.step));
  return fmt::format("{} ({})", block.kind == Kind::If ? "if" : "while", print(block.value));
}

/// A lone statement, if it may share the line of what it is in.
const Statement* onlyOf(const Statements& list) {
  const bool isPlain = list.size() == 1 && !list[0].isBlock() && list[0].kind != Kind::Declare &&
                       list[0].kind != Kind::Directive && list[0].above.empty();
  return isPlain ? list.data() : nullptr;
}

void append(std::string& out, const Statements& statements, const std::string& indent);

void appendBlock(std::string& out, const Statement& first, const std::string& indent) {
  const std::string start = indent + head(first);
  if (const Statement* only = first.otherwise.empty() ? onlyOf(first.inner) : nullptr)
    if (start.size() + clause(*only, only->value).size() + 2 <= longestLine) {
      out += start + ' ' + line(*only) + '\n';
      return;
    }
  append(out += start + " {\n", first.inner, indent + "  ");
  const Statements* rest = &first.otherwise;
  for (; rest->size() == 1 && rest->front().kind == Kind::If && rest->front().above.empty();
       rest = &rest->front().otherwise)
    append(out += indent + "} else " + head(rest->front()) + " {\n", rest->front().inner, indent + "  ");
  if (!rest->empty()) append(out += indent + "} else {\n", *rest, indent + "  ");
  out += indent + '}' + beside(first.comment) + '\n';
}

void append(std::string& out, const Statements& statements, const std::string& indent) {
  for (const Statement& statement : statements) {
    out += printComment(statement.above, indent);
    if (statement.isBlock())
      appendBlock(out, statement, indent);
    else
      out.append(statement.kind == Kind::Directive ? statement.comment : indent + line(statement)) += '\n';
  }
}

} // namespace

Precedence precedenceOf(std::string_view symbol) {
  static const std::map<std::string_view, Precedence> symbols{
      {"=", Assignment}, {"||", Or},       {"&&", And},      {"|", BitOr},  {"^", BitXor},
      {"&", BitAnd},     {"==", Equality}, {"!=", Equality}, {"<", Order},  {">", Order},
      {"<=", Order},     {">=", Order},    {">>", Shift},    {"<<", Shift}, {"+", Sum},
      {"-", Sum},        {"*", Product},   {"/", Product},   {"%", Product}};
  const auto found = symbol.size() > 2 ? symbols.end() : symbols.find(symbol);
  return found == symbols.end() ? None : found->second;
}

std::string print(const Term& term) {
  std::string text;
  append(text, term);
  return text;
}

std::string printComment(std::string_view lines, std::string_view indent) {
  std::string text;
  for (std::size_t at = 0, end = 0; at < lines.size(); at = end + 1) {
    end = std::min(lines.find('\n', at), lines.size());
    std::string_view line = lines.substr(at, end - at);
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    // A backslash would join the next line to the comment.
    text.append(indent)
        .append(line.empty() ? "//" : "// ")
        .append(line)
        .append(line.ends_with('\\') ? ".\n" : "\n");
  }
  return text;
}

std::string print(const Function& function, const Statements& body) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const auto& [name, qualifier] : function.parameters)
    parameters.push_back(qualifier + (qualifier.empty() ? "" : " ") + declaration(name));
  std::string text = fmt::format("{} {}({}) {{", function.type, function.name, fmt::join(parameters, ", "));
  if (const Statement* only = onlyOf(body); only && only->kind == Kind::Return && only->comment.empty())
    if (const std::string whole = fmt::format("{} {}; }}", text, clause(*only, only->value));
        whole.size() <= longestLine)
      return printComment(function.comment) + whole;
  append(text += '\n', body, "  ");
  return printComment(function.comment) + text + '}';
}

std::string print(const Struct& structure) {
  std::string text = fmt::format("{}struct {} {{\n", printComment(structure.comment), structure.name);
  append(text, structure.fields, "  ");
  return text + "};";
}

std::string printGlobal(std::string_view qualifier, const Term& name, const Term& value,
                        std::string_view comment) {
  return fmt::format(
      "{}{}{}", qualifier, qualifier.empty() ? "" : " ",
      line({.kind = Kind::Declare, .target = name, .value = value, .comment = std::string(comment)}));
}

std::string printArray(std::string_view name, std::span<const Term> items) {
  const std::string& type = items[0]->type;
  std::string text = fmt::format("const {0} {1}[{2}] = {0}[](", type, name, items.size());
  const bool fills = type.starts_with('u') || type == "float" || type == "int";
  for (std::size_t i = 0, column = longestLine; i < items.size(); ++i) {
    std::string item = print(items[i]) + (i + 1 < items.size() ? "," : "");
    if (fills) std::erase(item, ' ');
    if (!fills || column + item.size() > longestLine) {
      text += "\n  ";
      column = 2;
    }
    text += item;
    column += item.size();
  }
  return text + "\n);";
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
  Struct made{std::string(name), std::string(comment)};
  for (const Term& field : fields) made.fields.push_back({Kind::Declare, field});
  return print(made);
}

std::string printConstant(const std::string& name, const Term& value) {
  return printGlobal("const", variable(value->type, name), value) + '\n';
}

} // namespace sdfc
