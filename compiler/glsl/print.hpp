#pragma once
// The one place where generated GLSL becomes text.

#include "compiler/glsl/code.hpp"

namespace sdfc {

constexpr std::size_t longestLine = 100;

enum class Precedence : std::uint8_t {
  None,
  Assignment,
  Choice,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Order,
  Shift,
  Sum,
  Product,
  Unary,
  Atom
};
/// Of a symbol between two operands.
Precedence precedenceOf(std::string_view symbol);
inline Precedence tighter(Precedence than) { return static_cast<Precedence>(static_cast<int>(than) + 1); }

std::string print(const Term& term);
/// One statement a line. Lines that are too long are left to `wrapped`.
std::string print(const Function& function, const Statements& body);
std::string print(const Struct& structure);
/// Each line behind slashes.
std::string printComment(std::string_view lines, std::string_view indent = {});
/// `qualifier` is `const`, `uniform` or nothing. `value` may be unset.
std::string printGlobal(std::string_view qualifier, const Term& name, const Term& value,
                        std::string_view comment = {});
/// Packed words fill their lines, and any other item that is longer than a number has one of its own.
std::string printArray(std::string_view name, std::span<const Term> items);
/// The elements of all the arrays from `printArray` in a shader.
std::size_t arraySlotsIn(std::string_view code);
std::string printStruct(std::string_view name, const std::vector<Term>& fields, std::string_view comment);
/// A whole line.
std::string printConstant(const std::string& name, const Term& value);

} // namespace sdfc
