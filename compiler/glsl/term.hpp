#pragma once
// GLSL expressions as typed trees. They fold as they are built, so no writer has to watch for `+ 0.0`.

#include "compiler/scene/expr.hpp"

#include <memory>
#include <optional>
#include <string>

namespace sdfc {

class Term {
public:
  enum class Kind : std::uint8_t {
    Literal,
    Name,
    Call,
    Member,
    Index,
    Prefix,
    Postfix,
    Infix,
    Choice,
    Noted,
    Spelled
  };
  struct Node {
    Kind kind;
    /// `text` is the name, the function, the member, the symbol, the digits or the note. What was read from
    /// text has no `type`, unless it is a literal or is being declared.
    std::string type, text;
    std::vector<Term> parts;
    double value = 0;
    /// About how many characters it prints as.
    std::size_t length = 0;
  };

  Term() = default;
  explicit Term(Node made);
  /// The shortest digits that give the same single-precision number. Infinity becomes a huge one.
  Term(double x);
  Term(Numbers numbers);
  Term(Vec3 v) : Term(Numbers{{v, 0}, 3}) {}

  const Node* operator->() const { return node.get(); }
  explicit operator bool() const { return node != nullptr; }
  bool operator==(const Term& other) const;

  /// The components of a scalar or a vector.
  int width() const;
  /// Its value, if it is made of literals alone. A scalar fills every component.
  std::optional<Vec4> constant() const;
  /// Whether every component is this literal.
  bool is(double value) const;
  /// Whether it costs nothing to write twice.
  bool isTrivial() const;
  /// The same operation on other parts.
  Term withParts(std::vector<Term> parts) const;
  /// With a comment beside it.
  Term noted(std::string note) const;
  /// A constant that prints as `spelling`, which has the same value.
  Term spelledAs(const Term& spelling) const;

  /// A swizzle, or one component by its number.
  Term swizzle(std::string_view letters) const;
  Term operator[](int component) const { return swizzle({&"xyzw"[component], 1}); }
  Term member(std::string type, std::string_view name) const;
  Term element(std::string type, const Term& index) const;

private:
  std::shared_ptr<const Node> node;
};

std::string vectorType(int width, std::string_view scalar = "float");

Term variable(std::string type, std::string name);
Term integer(std::int64_t n);
Term unsignedInteger(std::uint32_t n);
Term bitMask(std::uint32_t bits);
Term boolean(bool value);

/// A constructor of a scalar or a vector, one of GLSL's functions, or one from the fixed files.
Term call(std::string_view function, std::vector<Term> args);
/// Any other function or constructor.
Term call(std::string type, std::string_view function, std::vector<Term> args);

Term infix(const Term& left, std::string_view symbol, const Term& right);
Term choose(const Term& condition, const Term& then, const Term& otherwise);
Term operator-(const Term& value);
Term logicalNot(const Term& value);
/// As in `i++`.
Term countingOn(const Term& counter);
inline Term operator+(const Term& a, const Term& b) { return infix(a, "+", b); }
inline Term operator-(const Term& a, const Term& b) { return infix(a, "-", b); }
inline Term operator*(const Term& a, const Term& b) { return infix(a, "*", b); }
inline Term operator/(const Term& a, const Term& b) { return infix(a, "/", b); }

} // namespace sdfc
