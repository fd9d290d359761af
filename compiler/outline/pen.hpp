#pragma once

#include "compiler/primitives/geometry.hpp"

#include <vector>

namespace sdfc {

/// A quadratic Bézier curve from `a` to `c`.
struct Curve {
  Vec2 a, b, c;

  Vec2 at(double t) const { return glm::mix(glm::mix(a, b, t), glm::mix(b, c, t), t); }
  Vec2 bend() const { return a - 2.0 * b + c; }
  /// Half of its derivative.
  Vec2 speedAt(double t) const { return b - a + t * bend(); }
  Curve part(double from, double to) const {
    return {at(from), glm::mix(glm::mix(a, b, from), glm::mix(b, c, from), to), at(to)};
  }
  Box box() const { return {Vec3(glm::min(a, glm::min(b, c)), 0), Vec3(glm::max(a, glm::max(b, c)), 0)}; }
  bool isStraight() const { return b == (a + c) / 2.0; }
  /// Where it crosses the upright line at `x`, which is between its ends. It must not turn back along X.
  double heightAt(double x) const;
  /// The parameter within `low` and `high` that is nearest to p, by Newton's steps from `t`.
  double nearestFrom(double t, Vec2 p, double low = 0, double high = 1) const;
};

inline Curve straight(Vec2 from, Vec2 to) { return {from, (from + to) / 2.0, to}; }
inline double wedge(Vec2 u, Vec2 v) { return u.x * v.y - u.y * v.x; }

/// In pieces whose bend is under `most` times each leg, so that a few of Newton's steps find the nearest
/// point. Those under `shortest` are made straight.
std::vector<Curve> gentle(const Curve& curve, double shortest, double most = 1.5);

/// What a pen draws without lifting. With no curves it is a dot.
struct Line {
  Vec2 start{0};
  std::vector<Curve> curves;
  bool isClosed = false;
};

/// Each line's curves, and one that closes it.
std::vector<Curve> contoursOf(const std::vector<Line>& lines);

/// Draws lines as quadratic curves.
class Pen {
public:
  void moveTo(Vec2 to);
  void lineTo(Vec2 to) { quadraticTo((here + to) / 2.0, to); }
  void quadraticTo(Vec2 control, Vec2 to);
  void cubicTo(Vec2 first, Vec2 second, Vec2 to);
  /// As SVG's `A`, with `tilt` in radians.
  void arcTo(Vec2 radii, double tilt, bool isLarge, bool turnsLeft, Vec2 to);
  void close();

  Vec2 here{0};
  std::vector<Line> lines;
  std::size_t curveCount = 0;

private:
  bool isDown = false;
};

} // namespace sdfc
