#pragma once

#include "compiler/library/builtin.hpp"

namespace sdfc {

/// One argument of a builtin. Each conversion checks it, and names it in the error.
struct Arg {
  const Call& call;
  std::string_view name;
  Value value;
  Span span;

  explicit operator bool() const { return value.isSet(); }
  /// Another value under the same name and place, such as an item of this list.
  Arg with(Value other) const { return {call, name, std::move(other), span}; }
  [[noreturn]] void reject(std::string_view wanted, std::string help = {}) const;

  /// For a vector that lacks a number.
  std::string shortHelp(int width) const;

  ShapeId shape() const;
  /// A number or a vector.
  const Value& numeric() const;
  const Value& ofWidth(int width) const;
  ExprId number() const { return vector(1); }
  ExprId vector(int width) const;
  /// Every constant component must pass `test`.
  const Arg& require(bool (*test)(double), std::string_view wanted) const;
  const Arg& notNegative() const;
  const Arg& positive() const;
  const Arg& fraction() const;
  /// A vector, or one number for all its components.
  Arg spread(int width) const;
  /// Normalized.
  Arg direction(int width) const;
  /// With zeros up to three components.
  ExprId inSpace(int width) const;
  ExprId color() const;
  /// A colour, or a number that multiplies `base`.
  ExprId glow(ExprId base) const;
  /// Warns if it looks like a colour counted to 255.
  const Arg& inUnitRange() const;
  /// Warns if it is written as a number that looks like degrees.
  const Arg& inRadians() const;
  /// A whole number. At run time it is floored, and raised to `least`.
  Value count(int least) const;
  /// These decide structure, so they are known while compiling.
  double settledNumber() const;
  int settledCount(int least, int most) const;
  bool settledBoolean() const;
  std::string_view text() const;
  /// Which one, if it is what `image` or `channel` gave.
  std::optional<int> sampler() const;
  /// Which of these strings it is.
  int oneOf(const std::vector<std::string_view>& choices) const;
  std::shared_ptr<const Cells> items() const;
  /// Calls it, and gives the result to be checked in turn.
  Arg resultFor(const std::vector<Value>& arguments) const;
  /// The same with as many of the arguments as it takes. Any other value is its own result.
  Arg resultForSome(std::vector<Value> arguments) const;

  bool isResult = false;
};

/// A call of a builtin, with its arguments matched to the parameters.
class Call {
public:
  Call(Context& running, const Builtin& called, std::vector<Argument> arguments, Span whole);

  Arg operator[](std::size_t parameter) const;
  Arg given(const Argument& argument) const;
  ShapeId wrap(const Operator& op, ShapeId child, std::vector<ExprId> args) const {
    return context.wrap(op, child, std::move(args), span);
  }
  /// 2 or 3. The empty shape fits both, so it takes them from `hint`, a vector that goes with it.
  int dimensionsOf(ShapeId shape, const Value& hint = {}) const;
  /// The point that a formula is asked about, or the normal there.
  Value point(int dimensions, Op variable = Op::Point, int index = 0) const;

  Context& context;
  const Builtin& builtin;
  const Span span;
  const Maths maths;
  /// The arguments of the `rest` parameter.
  std::vector<Argument> rest;

private:
  void bindPositional(std::span<Argument> arguments);
  void bindNamed(Argument argument);

  std::vector<Argument> slots;
};

/// `distance(shape, p)`.
Value distanceToShape(Call& call);

/// The errors that calls of builtins and of users' functions share.
[[noreturn]] void refuseArgumentName(const Argument& argument, std::string_view function,
                                     std::span<const std::string_view> names, std::string help = {});
[[noreturn]] void refuseRepeatedArgument(const Argument& argument);

} // namespace sdfc
