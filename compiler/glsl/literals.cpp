#include "compiler/glsl/literals.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace sdfc {
namespace {

Vec3 levelsOf(Vec3 linear) {
  for (int i = 0; i < 3; ++i)
    linear[i] = linear[i] <= 0.0031308 ? 12.92 * linear[i] : 1.055 * std::pow(linear[i], 1 / 2.4) - 0.055;
  return 255.0 * linear;
}

bool isHex(Vec3 linear) {
  const Vec3 levels = levelsOf(linear);
  return minOf(linear) >= 0 && maxOf(levels) < 255.5 && maxOf(glm::abs(levels - glm::round(levels))) < 1e-7;
}

} // namespace

std::optional<double> degreesOf(double radians) {
  const double hundredths = radians * 18000 / std::numbers::pi;
  const bool isShort = std::abs(hundredths) > 0.5 && std::abs(hundredths) < 1e6 &&
                       std::abs(hundredths - std::round(hundredths)) < 1e-8;
  return isShort ? std::optional(std::round(hundredths) / 100) : std::nullopt;
}

Term colorTerm(Vec3 linear) {
  // Four decimals would lose one that is scaled up later.
  const double most = maxOf(linear);
  if (minOf(linear) < 0 || (most < 0.02 && !isHex(linear)) || most == 0) return linear;
  if (most > 1 + 1e-9) {
    const double scale = static_cast<float>(isHex(linear / most) ? most : std::ceil(10 * most) / 10);
    const Term unit = colorTerm(glm::min(linear / scale, 1.0));
    return Term(scale * Vec3(*unit.constant()))
        .spelledAs(Term(Term::Node{Term::Kind::Infix, "vec3", "*", {scale, unit}}));
  }
  const glm::ivec3 levels(glm::round(levelsOf(linear)));
  return Term(glm::round(linear * 1e4) / 1e4)
      .noted(fmt::format("#{:02x}{:02x}{:02x}", levels.x, levels.y, levels.z));
}

Term constantTerm(const Numbers& numbers) {
  const Vec3 parts(numbers.value);
  if (numbers.width == 3 && parts != glm::round(parts) && isHex(parts)) return colorTerm(parts);
  const std::optional<double> degrees = numbers.width == 1 ? degreesOf(parts.x) : std::nullopt;
  return degrees ? Term(numbers).spelledAs(call("float", "radians", {*degrees})) : Term(numbers);
}

} // namespace sdfc
