#include "compiler/scene/expr.hpp"

#include "compiler/primitives/formulas.hpp"
#include "compiler/scene/rotation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sdfc {
namespace {

double applyToComponent(Op op, double a, double b, double c) {
  switch (op) {
  case Op::Less: return a < b;
  case Op::LessEqual: return a <= b;
  case Op::Equal: return a == b;
  case Op::NotEqual: return a != b;
  case Op::And: return a != 0 && b != 0;
  case Op::Or: return a != 0 || b != 0;
  case Op::Not: return a == 0;
  case Op::Add: return a + b;
  case Op::Subtract: return a - b;
  case Op::Multiply: return a * b;
  case Op::Divide: return a / b;
  case Op::Negate: return -a;
  case Op::Mod: return a - b * std::floor(a / b);
  case Op::Pow: return std::pow(a, b);
  case Op::Sin: return std::sin(a);
  case Op::Cos: return std::cos(a);
  case Op::Tan: return std::tan(a);
  case Op::Asin: return std::asin(a);
  case Op::Acos: return std::acos(a);
  case Op::Atan: return std::atan(a);
  case Op::Atan2: return std::atan2(a + 0.0, b + 0.0);
  case Op::Sinh: return std::sinh(a);
  case Op::Cosh: return std::cosh(a);
  case Op::Tanh: return std::tanh(a);
  case Op::Asinh: return std::asinh(a);
  case Op::Acosh: return std::acosh(a);
  case Op::Atanh: return std::atanh(a);
  case Op::Exp: return std::exp(a);
  case Op::Exp2: return std::exp2(a);
  case Op::Log: return std::log(a);
  case Op::Log2: return std::log2(a);
  case Op::Sqrt: return std::sqrt(a);
  case Op::Abs: return std::abs(a);
  case Op::Sign: return glm::sign(a);
  case Op::Floor: return std::floor(a);
  case Op::Ceil: return std::ceil(a);
  case Op::Round: return std::nearbyint(a);
  case Op::Trunc: return std::trunc(a);
  case Op::Fract: return a - std::floor(a);
  case Op::Min: return std::min(a, b);
  case Op::Max: return std::max(a, b);
  case Op::Clamp: return std::min(std::max(a, b), c);
  case Op::Mix: return a + (b - a) * c;
  case Op::Step: return b >= a;
  case Op::Smoothstep: {
    const double t = std::clamp((c - a) / (b - a), 0.0, 1.0);
    return t * t * (3 - 2 * t);
  }
  default: throw std::logic_error("not an operation on components");
  }
}

Numbers scalar(double x) { return {{x, 0, 0, 0}, 1}; }

} // namespace

std::string_view opName(Op op) {
  static constexpr std::array<std::string_view, 74> names{
      "constant",  "time",     "mouse", "resolution", "param",      "p",       "n",       "cell",
      "column",    "argument", "state", "vector",     "swizzle",    "if",      "pick",    "random",
      "<",         "<=",       "==",    "!=",         "&&",         "||",      "!",       "+",
      "-",         "*",        "/",     "-",          "mod",        "pow",     "sin",     "cos",
      "tan",       "asin",     "acos",  "atan",       "atan",       "sinh",    "cosh",    "tanh",
      "asinh",     "acosh",    "atanh", "exp",        "exp2",       "log",     "log2",    "sqrt",
      "abs",       "sign",     "floor", "ceil",       "roundEven",  "trunc",   "fract",   "min",
      "max",       "clamp",    "mix",   "step",       "smoothstep", "length",  "dot",     "cross",
      "normalize", "rotate",   "flip",  "symmetry",   "noise",      "voronoi", "iterate", "distance",
      "sample",    "glsl"};
  static_assert(static_cast<std::size_t>(Op::Foreign) + 1 == names.size());
  return names.at(static_cast<std::size_t>(op));
}

bool isComponentwise(Op op) { return op >= Op::Less && op <= Op::Smoothstep; }

Numbers applyOp(Op op, std::span<const Numbers> args) {
  const Vec4 first = args[0].value;
  switch (op) {
  case Op::Choose: return args[first.x != 0 ? 1 : 2];
  case Op::Pick: {
    const double index = std::fmin(std::fmax(first.x, 0), static_cast<double>(args.size() - 2));
    return args[1 + static_cast<std::size_t>(index)];
  }
  case Op::Random: {
    std::vector<double> seeds;
    for (const Numbers& seed : args) seeds.push_back(seed.value.x);
    return scalar(randomOf(seeds));
  }
  case Op::Length: return scalar(glm::length(first));
  case Op::Dot: return scalar(glm::dot(first, args[1].value));
  case Op::Cross: return {{glm::cross(Vec3(first), Vec3(args[1].value)), 0}, 3};
  case Op::Normalize: {
    Numbers unit = args[0];
    for (int i = 0; i < unit.width; ++i) unit.value[i] /= glm::length(first);
    return unit;
  }
  case Op::Turn: return {{turned(turnAbout(Vec3(args[1].value), args[2].value.x), Vec3(first)), 0}, 3};
  case Op::Flip:
  case Op::Fold:
    if (op == Op::Fold && glm::dot(first, args[1].value) >= 0) return args[0];
    return {glm::reflect(first, args[1].value), 3};
  case Op::Noise: return scalar(noiseAt(Vec3(first)));
  case Op::Voronoi: return {{voronoiAt(Vec3(first), args[0].width), 0}, 3};
  default: break;
  }
  Numbers result;
  for (const Numbers& arg : args) result.width = std::max(result.width, arg.width);
  for (int i = 0; i < result.width; ++i) {
    const auto at = [&](std::size_t n) {
      return n < args.size() ? args[n].value[args[n].width == 1 ? 0 : i] : 0;
    };
    result.value[i] = applyToComponent(op, at(0), at(1), at(2));
  }
  return result;
}

} // namespace sdfc
