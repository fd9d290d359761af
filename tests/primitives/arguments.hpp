#pragma once

#include "compiler/primitives/primitive.hpp"
#include "tests/primitives/oracle.hpp"

#include <fmt/format.h>

namespace oracle {

using sdfc::Primitive;
using Type = sdfc::PrimitiveParameter::Type;

/// Often zero or equal to each other.
inline std::vector<Vec4> randomArguments(const Primitive& primitive, Dice& dice, bool negative) {
  const auto length = [&] {
    if (dice.chance(0.3)) return dice.chance(0.5) ? 0.0 : 1.0;
    return dice.between(negative ? -0.5 : 0, 2);
  };
  const auto point = [&] {
    return Vec4(dice.chance(0.3) ? Vec3(0) : dice.point(2, primitive.dimensions), 0);
  };
  std::vector<Vec4> arguments;
  for (const auto& parameter : primitive.parameters) switch (parameter.type) {
    case Type::Number: arguments.emplace_back(dice.between(-2, 2)); break;
    case Type::Length: arguments.emplace_back(length() * (parameter.name == "angle" ? 4 : 1)); break;
    case Type::Positive: arguments.emplace_back(dice.between(0.1, 2)); break;
    case Type::Count: arguments.emplace_back(parameter.least + std::floor(dice.between(0, 6))); break;
    case Type::Size: arguments.push_back({length(), length(), length(), 0}); break;
    case Type::Point: arguments.push_back(point()); break;
    case Type::Direction:
      arguments.push_back(glm::normalize(point() + Vec4(0, dice.between(-1, 1), 0, 0)));
      break;
    case Type::Points: arguments = {point(), point(), point(), point(), point()}; break;
    }
  return arguments;
}

/// The arguments of the same shape at another size.
inline std::vector<Vec4> scaled(const Primitive& shape, std::vector<Vec4> arguments, double scale) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto& parameter = shape.parameters[std::min(i, shape.parameters.size() - 1)];
    const bool pure = parameter.type == Type::Count || parameter.type == Type::Direction ||
                      parameter.name == "angle" || parameter.name == "turns";
    if (!pure) arguments[i] *= scale;
  }
  return arguments;
}

inline std::string textOf(Vec3 p, const std::vector<Vec4>& arguments) {
  std::string text = fmt::format("at [{}, {}, {}] with", p.x, p.y, p.z);
  for (const Vec4& argument : arguments)
    text += fmt::format(" [{}, {}, {}]", argument.x, argument.y, argument.z);
  return text;
}

} // namespace oracle
