#include "compiler/outline/pen.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace sdfc {
namespace {

struct Cubic {
  Curve early, late;

  Vec2 at(double t, double ahead = 0) const { return glm::mix(early.at(t), late.at(t), t + ahead); }

  /// Each joint is halfway between two controls, so the pieces meet without a crease.
  std::vector<Curve> inPieces(int count) const {
    const auto control = [&](int piece) {
      return glm::mix(at(static_cast<double>(piece) / count, 1.5 / count),
                      at((piece + 1.0) / count, -1.5 / count), piece / (count - 1.0));
    };
    std::vector<Curve> pieces(count);
    for (int i = 0; i < count; ++i)
      pieces[i] = {i > 0 ? pieces[i - 1].c : early.a, control(i),
                   i + 1 < count ? (control(i) + control(i + 1)) / 2.0 : late.c};
    return pieces;
  }

  /// How far they are from it at most, as a share of its length.
  double strayOf(const std::vector<Curve>& pieces) const {
    constexpr int samples = 6;
    double most = 0, length = 1e-30;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      length += glm::distance(pieces[i].a, pieces[i].c);
      for (int sample = 1; sample < samples; ++sample) {
        const double t = static_cast<double>(sample) / samples;
        const Vec2 p = at((static_cast<double>(i) + t) / static_cast<double>(pieces.size()));
        most = std::max(most, glm::distance(p, pieces[i].at(pieces[i].nearestFrom(t, p))));
      }
    }
    return most / length;
  }
};

} // namespace

double Curve::heightAt(double x) const {
  const double speed = b.x - a.x, ahead = x - a.x;
  const double root = std::sqrt(std::max(speed * speed + bend().x * ahead, 0.0));
  return at(std::abs(ahead) / std::max(std::abs(speed) + root, 1e-30)).y;
}

double Curve::nearestFrom(double t, Vec2 p, double low, double high) const {
  for (int i = 0; i < 8; ++i) {
    const Vec2 to = at(t) - p, speed = speedAt(t);
    t = std::clamp(t - glm::dot(to, speed) /
                           std::max(2 * glm::dot(speed, speed) + glm::dot(to, bend()), 1e-30),
                   low, high);
  }
  return t;
}

std::vector<Curve> gentle(const Curve& curve, double shortest, double most) {
  const Vec2 in = curve.b - curve.a, out = curve.c - curve.b;
  const bool runsStraight =
      glm::dot(in, out) >= 0 && std::abs(wedge(in, out)) <= shortest / 4 * glm::length(in + out);
  if (runsStraight || glm::length(in) + glm::length(out) < shortest) return {straight(curve.a, curve.c)};
  if (glm::length(curve.bend()) < most * std::min(glm::length(in), glm::length(out))) return {curve};
  std::vector<Curve> pieces = gentle(curve.part(0, 0.5), shortest, most);
  std::ranges::copy(gentle(curve.part(0.5, 1), shortest, most), std::back_inserter(pieces));
  return pieces;
}

std::vector<Curve> contoursOf(const std::vector<Line>& lines) {
  std::vector<Curve> curves;
  for (const Line& line : lines) {
    curves.insert(curves.end(), line.curves.begin(), line.curves.end());
    if (!line.curves.empty() && curves.back().c != line.start)
      curves.push_back(straight(curves.back().c, line.start));
  }
  return curves;
}

void Pen::moveTo(Vec2 to) {
  here = to;
  isDown = false;
}

void Pen::quadraticTo(Vec2 control, Vec2 to) {
  if (!std::exchange(isDown, true)) lines.push_back({here});
  if (to != here || control != here) lines.back().curves.push_back({here, control, to});
  ++curveCount;
  here = to;
}

void Pen::close() {
  lineTo(isDown ? lines.back().start : here);
  lines.back().isClosed = true;
  isDown = false;
}

void Pen::cubicTo(Vec2 first, Vec2 second, Vec2 to) {
  constexpr double tolerance = 4e-4;
  constexpr int mostPieces = 64;
  const Cubic cubic{{here, first, second}, {first, second, to}};
  std::vector<Curve> pieces = cubic.inPieces(2);
  while (std::ssize(pieces) < mostPieces && cubic.strayOf(pieces) > tolerance)
    pieces = cubic.inPieces(static_cast<int>(pieces.size()) + 1);
  for (const Curve& piece : pieces) quadraticTo(piece.b, piece.c);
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
