#include "compiler/outline/pen.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sdfc {

double Curve::heightAt(double x) const {
  const double speed = b.x - a.x, ahead = x - a.x;
  const double root = std::sqrt(std::max(speed * speed + bend().x * ahead, 0.0));
  return at(std::abs(ahead) / std::max(std::abs(speed) + root, 1e-30)).y;
}

void Pen::moveTo(Vec2 to) {
  close();
  here = start = to;
}

void Pen::quadraticTo(Vec2 control, Vec2 to) {
  if (to != here) curves.push_back({here, control, to});
  here = to;
}

// Each joint is halfway between two controls, so the pieces meet without a crease.
void Pen::cubicTo(Vec2 first, Vec2 second, Vec2 to) {
  constexpr double tolerance = 2e-4;
  const Vec2 from = here;
  const double span = glm::distance(from, first) + glm::distance(first, second) + glm::distance(second, to);
  const double error = glm::length(to - 3.0 * second + 3.0 * first - from) * std::numbers::sqrt3 / 36;
  if (span == 0) return;
  const int pieces = std::max(static_cast<int>(std::ceil(std::cbrt(error / span / tolerance))), 2);
  const auto control = [&](int piece) {
    const Curve early{from, first, second}, late{first, second, to};
    const auto tangentPoint = [&](double at, double reach) {
      return glm::mix(early.at(at), late.at(at), at + reach / pieces);
    };
    return glm::mix(tangentPoint(static_cast<double>(piece) / pieces, 1.5),
                    tangentPoint((piece + 1.0) / pieces, -1.5), piece / (pieces - 1.0));
  };
  for (int i = 0; i < pieces; ++i)
    quadraticTo(control(i), i + 1 < pieces ? (control(i) + control(i + 1)) / 2.0 : to);
}

void Pen::arcTo(Vec2 radii, double tilt, bool isLarge, bool turnsLeft, Vec2 to) {
  radii = glm::abs(radii);
  const Vec2 across(std::cos(tilt), std::sin(tilt)), up(-across.y, across.x), middle = (here + to) / 2.0;
  // Half the chord, where the ellipse is the unit circle.
  Vec2 half = Vec2(glm::dot(to - middle, across), glm::dot(to - middle, up)) / radii;
  if (!std::isnormal(glm::length(half))) return lineTo(to);
  const double growth = std::max(glm::length(half), 1.0);
  radii *= growth;
  half /= growth;
  const double sine = std::min(glm::length(half), 1.0), side = isLarge == turnsLeft ? -1 : 1;
  const Vec2 centre = Vec2(-half.y, half.x) / sine * side * std::sqrt(1 - sine * sine);
  const double begin = std::atan2(-half.y - centre.y, -half.x - centre.x);
  const double turn = 2 * (isLarge ? std::numbers::pi - std::asin(sine) : std::asin(sine));
  const int pieces = static_cast<int>(std::ceil(turn / (std::numbers::pi / 8)));
  const double step = (turnsLeft ? turn : -turn) / pieces;
  const auto at = [&](double steps, double reach) {
    const double angle = begin + steps * step;
    const Vec2 p = (centre + reach * Vec2(std::cos(angle), std::sin(angle))) * radii;
    return middle + p.x * across + p.y * up;
  };
  for (int i = 0; i < pieces; ++i)
    quadraticTo(at(i + 0.5, 1 / std::cos(step / 2)), i + 1 < pieces ? at(i + 1, 1) : to);
}

} // namespace sdfc
