#pragma once

#include "compiler/primitives/primitive.hpp"
#include "compiler/scene/expr.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sdfc {

struct Interval {
  double low = 0, high = 0;

  static constexpr Interval all() { return {-infinity, infinity}; }
  static constexpr Interval at(double x) { return {x, x}; }

  bool single() const { return low == high; }
  bool contains(double x) const { return low <= x && x <= high; }
  double magnitude() const { return std::max(std::abs(low), std::abs(high)); }
  double leastMagnitude() const { return contains(0) ? 0 : std::min(std::abs(low), std::abs(high)); }
};

/// A product in which zero beats infinity, as it does for bounds on finite numbers.
inline double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

inline Interval hull(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
inline Interval lesser(Interval a, Interval b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }
inline Interval greater(Interval a, Interval b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }
inline Interval operator-(Interval a) { return {-a.high, -a.low}; }
Interval operator+(Interval a, Interval b);
inline Interval operator-(Interval a, Interval b) { return a + -b; }
Interval operator*(Interval a, Interval b);
Interval operator/(Interval a, Interval b);
Interval square(Interval a);

/// The values of a componentwise operation, where it is defined. Unused operands are ignored.
Interval applyInterval(Op op, Interval a, Interval b = {}, Interval c = {});

/// The values of each component of a vector.
struct Range {
  std::array<Interval, 4> parts{};
  int width = 1;

  Range() = default;
  explicit Range(Interval x) : parts{x} {}
  explicit Range(const Box& box);
  Range(const ArgumentRange& range, int components);

  /// A scalar serves every component.
  Interval operator[](int i) const { return parts[width == 1 ? 0 : i]; }
  Interval length() const;
  bool single() const;
  Box box() const;
  ArgumentRange ends() const;
};

} // namespace sdfc
