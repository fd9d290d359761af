#include "compiler/glsl/term.hpp"

#include "compiler/glsl/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sdfc {
namespace {

using Kind = Term::Kind;

bool isVectorType(std::string_view type) { return type.size() <= 5 && type.find("vec") <= 1; }
bool isScalarType(std::string_view type) {
  return type == "float" || type == "int" || type == "uint" || type == "bool";
}
int widthOf(std::string_view type) { return isVectorType(type) ? type.back() - '0' : 1; }
std::string_view scalarOf(std::string_view type) {
  if (!isVectorType(type)) return type;
  return type[0] == 'u' ? "uint" : type[0] == 'i' ? "int" : type[0] == 'b' ? "bool" : "float";
}
bool isConstructor(const Term& term) { return term->kind == Kind::Call && term->text == term->type; }

Term literal(std::string_view type, double value) {
  if (type == "int") return integer(static_cast<std::int64_t>(value));
  return type == "uint" ? unsignedInteger(static_cast<std::uint32_t>(value)) : Term(value);
}

Term widened(const Term& term, const std::string& type) { return call(type, {term}); }

/// Joins neighbours such as `p.x, p.y` into `p.xy`.
std::vector<Term> withSwizzlesJoined(const std::vector<Term>& parts) {
  const auto isSwizzle = [](const Term& part) {
    return part->kind == Kind::Member && isVectorType(part->parts[0]->type);
  };
  std::vector<Term> joined;
  for (const Term& part : parts) {
    if (!joined.empty() && isSwizzle(joined.back()) && isSwizzle(part) &&
        joined.back()->parts[0] == part->parts[0])
      joined.back() = part->parts[0].swizzle(joined.back()->text + part->text);
    else
      joined.push_back(part);
  }
  return joined;
}

bool isSpelled(const Term& term) { return term->kind == Kind::Spelled; }
Term spellingOf(const Term& term) { return isSpelled(term) ? term->parts[0] : term; }
Term valueOf(const Term& term) { return isSpelled(term) ? term->parts[1] : term; }

Term construct(const std::string& type, std::vector<Term> parts) {
  if (std::ranges::any_of(parts, isSpelled) &&
      std::ranges::all_of(parts, [](const Term& part) { return part.constant().has_value(); })) {
    std::vector<Term> spellings(parts.size());
    std::ranges::transform(parts, spellings.begin(), spellingOf);
    std::ranges::transform(parts, parts.begin(), valueOf);
    const Term value = construct(type, std::move(parts)), spelling = construct(type, std::move(spellings));
    return value.constant() ? value.spelledAs(spelling) : spelling;
  }
  if (parts[0].width() == 1 && std::ranges::count(parts, parts[0]) == std::ssize(parts)) parts.resize(1);
  parts = withSwizzlesJoined(parts);
  if (parts.size() == 1 && parts[0]->type == type) return parts[0];
  if (isScalarType(type) && parts[0]->kind == Kind::Literal) return literal(type, parts[0]->value);
  return call(type, type, std::move(parts));
}

std::optional<Term> foldedLiterals(const Term& left, char symbol, const Term& right,
                                   const std::string& type) {
  const auto a = left.constant(), b = right.constant();
  const bool isFloat = scalarOf(type) == "float";
  if (!a || !b || (symbol == '/' && !isFloat)) return std::nullopt;
  const Vec4 result = symbol == '+' ? *a + *b : symbol == '-' ? *a - *b : symbol == '*' ? *a * *b : *a / *b;
  std::vector<Term> parts;
  for (int i = 0; i < widthOf(type); ++i) {
    if (!std::isfinite(result[i])) return std::nullopt;
    parts.push_back(literal(scalarOf(type), result[i]));
  }
  return construct(type, std::move(parts));
}

bool isNegative(const Term& term) {
  return (term->kind == Kind::Prefix && term->text == "-") ||
         (term->kind == Kind::Literal && term->value < 0);
}

std::optional<Term> folded(const Term& left, std::string_view symbol, const Term& right,
                           const std::string& type) {
  const bool adds = symbol == "+" || symbol == "-", scales = symbol == "*" || symbol == "/";
  if (adds || scales)
    if (auto result = foldedLiterals(left, symbol[0], right, type)) {
      const Term spelling =
          isSpelled(left) || isSpelled(right) ? infix(spellingOf(left), symbol, spellingOf(right)) : Term();
      return spelling && !spelling.constant() ? result->spelledAs(spelling) : result;
    }
  if (((adds || symbol == ">>") && right.is(0)) || (scales && right.is(1))) return widened(left, type);
  if ((symbol == "+" && left.is(0)) || (symbol == "*" && left.is(1))) return widened(right, type);
  if (symbol == "-" && left.is(0)) return widened(-right, type);
  if (scales && right.is(-1)) return widened(-left, type);
  if (symbol == "*" && left.is(-1)) return widened(-right, type);
  if (symbol == "*" && (left.is(0) || right.is(0))) return widened(literal(scalarOf(type), 0), type);
  if (adds && isNegative(right)) return infix(left, symbol == "+" ? "-" : "+", -right);
  return std::nullopt;
}

bool isAmong(std::string_view words, std::string_view word) {
  return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

std::string resultType(std::string_view function, const std::vector<Term>& args) {
  if (const auto type = fixedReturnType(function)) return std::string(*type);
  if (isAmong(" length distance dot uintBitsToFloat ", function)) return "float";
  constexpr std::string_view likeArguments =
      " abs acos acosh asin asinh atan atanh ceil clamp cos cosh cross exp exp2 floor fract log log2 max min "
      "mix mod normalize reflect round roundEven sign sin sinh smoothstep sqrt step tan tanh trunc ";
  if (!isAmong(likeArguments, function)) throw std::logic_error(fmt::format("no GLSL defines {}", function));
  return std::ranges::max(args, {}, &Term::width)->type;
}

} // namespace

Term::Term(Node made) {
  made.length = made.text.size();
  for (const Term& part : made.parts) made.length += part->length + (made.kind == Kind::Member ? 1 : 2);
  if (made.kind == Kind::Spelled) made.length = made.parts[0]->length;
  node = std::make_shared<const Node>(std::move(made));
}

Term::Term(double x) {
  // Its square is still finite in single precision.
  constexpr double huge = 1e18, largest = 3e38, smallest = 1e-37;
  const double size = std::isinf(x) ? huge : std::abs(x) > smallest ? std::min(std::abs(x), largest) : 0;
  const double value = x < 0 && size > 0 ? -size : size;
  std::string digits = fmt::format("{}", static_cast<float>(value));
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  *this = Term(Node{Kind::Literal, "float", std::move(digits), {}, value});
}

Term::Term(Numbers numbers) {
  std::vector<Term> parts(numbers.width);
  for (int i = 0; i < numbers.width; ++i) parts[i] = numbers.value[i];
  *this = construct(vectorType(numbers.width), std::move(parts));
}

bool Term::operator==(const Term& other) const {
  return node == other.node ||
         (node && other.node && node->kind == other->kind && node->text == other->text &&
          node->type == other->type && node->parts == other->parts);
}

int Term::width() const { return widthOf(node->type); }

std::optional<Vec4> Term::constant() const {
  if (node->kind == Kind::Literal) return Vec4(node->value);
  if (node->kind == Kind::Noted || node->kind == Kind::Spelled) return node->parts.back().constant();
  const auto isLiteral = [](const Term& part) { return part->kind == Kind::Literal; };
  if (!isConstructor(*this) || !isVectorType(node->type) || !std::ranges::all_of(node->parts, isLiteral))
    return std::nullopt;
  Vec4 value(node->parts[0]->value);
  for (int i = 1; i < std::ssize(node->parts); ++i) value[i] = node->parts[i]->value;
  return value;
}

bool Term::is(double value) const { return constant() == Vec4(value); }

bool Term::isTrivial() const {
  return node->kind == Kind::Name || node->kind == Kind::Literal ||
         ((node->kind == Kind::Member || node->kind == Kind::Spelled) && node->parts[0].isTrivial());
}

Term Term::withParts(std::vector<Term> parts) const {
  return Term(Node{node->kind, node->type, node->text, std::move(parts), node->value});
}

Term Term::noted(std::string note) const {
  return Term(Node{Kind::Noted, node->type, std::move(note), {*this}});
}

Term Term::spelledAs(const Term& spelling) const {
  Node made{Kind::Spelled, node->type, "", {spelling, *this}, node->value};
  return Term(std::move(made));
}

Term Term::swizzle(std::string_view letters) const {
  const std::string type = vectorType(static_cast<int>(letters.size()), scalarOf(node->type));
  if (width() == 1) return widened(*this, type);
  if (letters == std::string_view("xyzw").substr(0, width())) return *this;
  if (node->kind == Kind::Noted) return node->parts[0].swizzle(letters);
  if (node->kind == Kind::Spelled)
    return node->parts[1].swizzle(letters).spelledAs(node->parts[0].swizzle(letters));
  const auto placeOf = [](char letter) { return std::string_view("xyzw").find(letter); };
  if (node->kind == Kind::Member && isVectorType(node->parts[0]->type)) {
    std::string through;
    for (const char letter : letters) through += node->text[placeOf(letter)];
    return node->parts[0].swizzle(through);
  }
  if (!isConstructor(*this) || scalarOf(node->parts[0]->type) != scalarOf(node->type))
    return member(type, letters);
  std::vector<Term> components, picked;
  for (const Term& part : node->parts) {
    if (part.width() > 1 && !part.isTrivial()) return member(type, letters);
    for (int i = 0; i < part.width(); ++i) components.push_back(part[i]);
  }
  for (const char letter : letters) picked.push_back(components[placeOf(letter) % components.size()]);
  return construct(type, std::move(picked));
}

Term Term::member(std::string type, std::string_view name) const {
  return Term(Node{Kind::Member, std::move(type), std::string(name), {*this}});
}

Term Term::element(std::string type, const Term& index) const {
  return Term(Node{Kind::Index, std::move(type), "", {*this, index}});
}

std::string vectorType(int width, std::string_view scalar) {
  if (width == 1) return std::string(scalar);
  return fmt::format("{}vec{}", scalar.substr(0, scalar == "float" ? 0 : 1), width);
}

Term variable(std::string type, std::string name) {
  return Term(Term::Node{Kind::Name, std::move(type), std::move(name)});
}

Term integer(std::int64_t n) {
  return Term(Term::Node{Kind::Literal, "int", std::to_string(n), {}, static_cast<double>(n)});
}

Term unsignedInteger(std::uint32_t n) {
  return Term(Term::Node{Kind::Literal, "uint", std::to_string(n) + 'u', {}, static_cast<double>(n)});
}

Term bitMask(std::uint32_t bits) {
  return Term(Term::Node{Kind::Literal, "uint", fmt::format("{:#x}u", bits), {}, static_cast<double>(bits)});
}

Term boolean(bool value) {
  return Term(Term::Node{Kind::Literal, "bool", value ? "true" : "false", {}, value ? 1.0 : 0.0});
}

Term call(std::string_view function, std::vector<Term> args) {
  if (isVectorType(function) || isScalarType(function))
    return construct(std::string(function), std::move(args));
  std::string type = resultType(function, args);
  if (function == "mix" && args[0] == args[1] && args[0]->type == type) return args[0];
  if (function == "min" || function == "max") {
    if (args[0] == args[1]) return args[0];
    if (args[0]->kind == Kind::Literal && args[1]->kind == Kind::Literal)
      return args[(args[0]->value < args[1]->value) == (function == "min") ? 0 : 1];
  }
  return call(std::move(type), function, std::move(args));
}

Term call(std::string type, std::string_view function, std::vector<Term> args) {
  return Term(Term::Node{Kind::Call, std::move(type), std::string(function), std::move(args)});
}

Term infix(const Term& left, std::string_view symbol, const Term& right) {
  const bool compares = isAmong(" < <= > >= == != && || ", symbol);
  std::string type = compares ? "bool" : right.width() > left.width() ? right->type : left->type;
  if (auto result = folded(left, symbol, right, type)) return *result;
  return Term(Term::Node{Kind::Infix, std::move(type), std::string(symbol), {left, right}});
}

Term choose(const Term& condition, const Term& then, const Term& otherwise) {
  if (then == otherwise) return then;
  return Term(Term::Node{Kind::Choice, then->type, "?", {condition, then, otherwise}});
}

Term operator-(const Term& value) {
  if (value->kind == Kind::Literal) return literal(value->type, -value->value);
  if (isSpelled(value)) return (-value->parts[1]).spelledAs(-value->parts[0]);
  if (isNegative(value)) return value->parts[0];
  if (value->kind == Kind::Call && value->text == "radians") return value.withParts({-value->parts[0]});
  if (const auto known = value.constant()) return Numbers{-*known, value.width()};
  return Term(Term::Node{Kind::Prefix, value->type, "-", {value}});
}

Term logicalNot(const Term& value) { return Term(Term::Node{Kind::Prefix, "bool", "!", {value}}); }

Term countingOn(const Term& counter) {
  return Term(Term::Node{Kind::Postfix, counter->type, "++", {counter}});
}

} // namespace sdfc
