#include "compiler/glsl/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sdfc {
namespace {

Precedence precedenceOf(std::string_view symbol) {
  if (symbol == "*" || symbol == "/") return Precedence::Product;
  if (symbol == "+" || symbol == "-") return Precedence::Sum;
  if (symbol == "==" || symbol == "!=") return Precedence::Equality;
  return symbol == "&&" ? Precedence::And : symbol == "||" ? Precedence::Or : Precedence::Order;
}

} // namespace

bool Text::isName() const {
  return std::ranges::none_of(code, [](char c) { return c == ' ' || c == '(' || c == '-' || c == '!'; });
}

Text infix(const Text& left, std::string_view symbol, const Text& right) {
  const Precedence precedence = precedenceOf(symbol);
  if (precedence == Precedence::Sum && right.precedence == Precedence::Unary && right.code[0] == '-')
    return infix(left, symbol == "+" ? "-" : "+", negative(right));
  const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) + 1);
  return {fmt::format("{} {} {}", left.within(precedence), symbol, right.within(tighter)), precedence};
}

Text negative(const Text& value) {
  if (value.precedence == Precedence::Unary && value.code[0] == '-') return {value.code.substr(1)};
  return {"-" + value.within(Precedence::Atom), Precedence::Unary};
}

Text call(std::string_view function, const std::vector<Text>& args) {
  std::string code = std::string(function) + '(';
  for (const Text& arg : args) code.append(&arg == args.data() ? "" : ", ").append(arg.code);
  return {code + ')'};
}

Text member(const Text& value, std::string_view name) {
  return {fmt::format("{}.{}", value.within(Precedence::Atom), name)};
}

Text literal(double x) {
  // Its square is still finite in single precision.
  constexpr double huge = 1e18, largest = 3e38, smallest = 1e-37;
  const double size = std::isinf(x) ? huge : std::abs(x) > smallest ? std::min(std::abs(x), largest) : 0;
  std::string code = fmt::format("{}", static_cast<float>(size));
  if (code.find_first_of(".e") == std::string::npos) code += ".0";
  return x < 0 && size > 0 ? negative({code}) : Text{code};
}

Text literal(Numbers numbers) {
  if (numbers.width == 1) return literal(numbers.value.x);
  std::vector<Text> parts;
  parts.reserve(numbers.width);
  for (int i = 0; i < numbers.width; ++i) parts.push_back(literal(numbers.value[i]));
  if (std::ranges::count(parts, parts[0].code, &Text::code) == numbers.width) parts.resize(1);
  return call(typeName(numbers.width), parts);
}

std::string typeName(int width, std::string_view scalar, std::string_view vector) {
  return width == 1 ? std::string(scalar) : fmt::format("{}{}", vector, width);
}

} // namespace sdfc
