#include "compiler/glsl/reliable.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sdfc {
namespace {

using Namer = std::function<Term(const Term&)>;

int widthOf(const std::vector<Term>& args) { return std::ranges::max(args, {}, &Term::width).width(); }

/// Calls one of our own functions of scalars for each component.
Term perComponent(std::string_view function, std::vector<Term> args, const Namer& named) {
  const int width = widthOf(args);
  if (width == 1) return call(function, std::move(args));
  for (Term& arg : args)
    if (!arg.constant()) arg = named(arg);
  std::vector<Term> results(width);
  for (int i = 0; i < width; ++i) {
    std::vector<Term> components = args;
    for (Term& component : components) component = component[i];
    results[i] = call(function, std::move(components));
  }
  return call(vectorType(width), std::move(results));
}

/// GLSL lets a scalar stand for a vector in some places only: here, from argument `firstScalar` on.
Term builtin(std::string_view function, std::vector<Term> args, std::size_t firstScalar = 3) {
  const std::string type = vectorType(widthOf(args));
  for (std::size_t i = 0; i < std::min(firstScalar, args.size()); ++i) args[i] = call(type, {args[i]});
  return call(function, std::move(args));
}

bool holdsForAll(const Term& term, bool (*test)(double)) {
  const auto value = term.constant();
  return value && test(value->x) && test(value->y) && test(value->z) && test(value->w);
}

bool isPowerOfTwo(double x) {
  int exponent = 0;
  return std::frexp(x, &exponent) == 0.5;
}

bool areInOrder(const Term& low, const Term& high) {
  const auto a = low.constant(), b = high.constant();
  for (int i = 0; a && b && i < 4; ++i)
    if (static_cast<float>((*a)[i]) >= static_cast<float>((*b)[i])) return false;
  return a && b;
}

/// Some compilers refuse a division by a constant zero.
Term nonzeroDivisor(const Term& divisor) {
  auto value = divisor.constant();
  if (!value || holdsForAll(divisor, [](double x) { return x != 0; })) return divisor;
  for (int i = 0; i < 4; ++i)
    if ((*value)[i] == 0) (*value)[i] = 1e-30;
  return Numbers{*value, divisor.width()};
}

/// `pow` is undefined for a negative base.
Term power(const std::vector<Term>& args, const Namer& named) {
  const double exponent = args[1]->value;
  if (exponent < 2 || exponent > 16 || exponent != std::floor(exponent))
    return perComponent("power", args, named);
  const Term base = named(args[0]);
  const int whole = static_cast<int>(exponent);
  // Drivers share the squares between two powers of one base.
  const Term factor = whole <= 4 ? base : named(base * base);
  Term product = factor;
  for (int i = 1; i < (whole <= 4 ? whole : whole / 2); ++i) product = product * factor;
  return whole > 4 && whole % 2 == 1 ? product * base : product;
}

} // namespace

std::optional<int> axisAlong(Vec3 direction) {
  for (int i = 0; i < 3; ++i)
    if (std::abs(direction[i]) > 1 - 1e-14) return i;
  return std::nullopt;
}

Term rotation(const Term& vector, const Term& axis, const Term& angle) {
  constexpr std::array functions{"rotateX", "rotateY", "rotateZ"};
  const Vec3 known(axis.constant().value_or(Vec4(0)));
  if (const auto i = axisAlong(known)) return call(functions.at(*i), {vector, known[*i] * angle});
  return call("rotateAbout", {vector, axis, angle});
}

Term reliably(Op op, std::vector<Term> args, const Namer& named) {
  switch (op) {
  case Op::Not: return logicalNot(args[0]);
  case Op::Negate: return -args[0];
  case Op::Divide: return args[0] / nonzeroDivisor(args[1]);
  case Op::Pow: return power(args, named);
  case Op::Atan2: return perComponent("angleOf", args, named);
  case Op::Sqrt: return call("sqrt", {call("max", {args[0], 0.0})});
  case Op::Asin:
  case Op::Acos: return call(opName(op), {call("clamp", {args[0], -1.0, 1.0})});
  // Some drivers work it out from exp, which overflows long after the result has settled.
  case Op::Tanh: return call("tanh", {call("clamp", {args[0], -20.0, 20.0})});
  case Op::Mod:
    if (holdsForAll(args[1], isPowerOfTwo)) return builtin("mod", args, 1);
    return perComponent("modulo", {args[0], nonzeroDivisor(args[1])}, named);
  case Op::Turn: return rotation(args[0], args[1], args[2]);
  case Op::Flip: return call("reflect", args);
  case Op::Fold: return call("foldBehind", args);
  case Op::Voronoi:
    return call("voronoi", {args[0].width() == 2 ? call("vec3", {args[0], 0.0}) : args[0],
                            integer(args[0].width() - 2)});
  case Op::Min:
  case Op::Max: return builtin(opName(op), args, 1);
  case Op::Mix: return builtin("mix", args, 2);
  // These two are undefined if their edges are reversed.
  case Op::Clamp:
    if (!areInOrder(args[1], args[2]))
      return builtin("min", {builtin("max", {args[0], args[1]}, 1), args[2]}, 1);
    return builtin("clamp", args, args[1].width() + args[2].width() == 2 ? 1 : 3);
  case Op::Smoothstep:
    return areInOrder(args[0], args[1]) ? builtin("smoothstep", args)
                                        : perComponent("smoothRamp", args, named);
  default:
    if (op <= Op::Multiply) return infix(args[0], opName(op), args[1]);
    return isComponentwise(op) ? builtin(opName(op), args) : call(opName(op), args);
  }
}

} // namespace sdfc
