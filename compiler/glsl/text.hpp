#pragma once
// GLSL expressions as text that knows when it needs brackets.

#include "compiler/scene/expr.hpp"

#include <string>

namespace sdfc {

enum class Precedence : std::uint8_t { Choice, Or, And, Equality, Order, Sum, Product, Unary, Atom };

struct Text {
  std::string code;
  Precedence precedence = Precedence::Atom;

  /// In brackets if it binds more loosely than `needed`.
  std::string within(Precedence needed) const { return precedence < needed ? "(" + code + ")" : code; }
  bool isName() const;
};

Text infix(const Text& left, std::string_view symbol, const Text& right);
Text negative(const Text& value);
Text call(std::string_view function, const std::vector<Text>& args);
Text member(const Text& value, std::string_view name);

/// The shortest text that gives the same single-precision number. Infinity becomes a huge one.
Text literal(double x);
Text literal(Numbers numbers);
inline Text literal(Vec3 v) { return literal(Numbers{{v, 0}, 3}); }

std::string typeName(int width, std::string_view scalar = "float", std::string_view vector = "vec");

} // namespace sdfc
