#pragma once
// Short decimals for the figures that the compiler chooses, which keep shaders readable and their diffs
// small.

#include "compiler/primitives/geometry.hpp"

#include <cmath>

namespace sdfc {

/// The place value of the `digits`th significant digit of `x`.
inline double digitOf(double x, int digits) {
  return std::pow(10, std::floor(std::log10(x) + 1e-9) + 1 - digits);
}

inline double significant(double x, int digits) {
  return x > 0 && x < infinity ? std::round(x / digitOf(x, digits)) * digitOf(x, digits) : x;
}

inline double roundedUp(double x) {
  return x > 0 && x < infinity ? std::ceil(x / digitOf(x, 3) - 1e-6) * digitOf(x, 3) : x;
}

inline double roundedDown(double x) {
  return x > 0 && x < infinity ? std::floor(x / digitOf(x, 3) + 1e-6) * digitOf(x, 3) : x;
}

/// The nearest of 1, 1.5, 2, 3, 4, 6 and so on, for a margin that many lines share.
inline double coarsely(double x) {
  if (!(x > 0 && x < infinity)) return x;
  const double unit = std::exp2(std::floor(std::log2(x)) - 1);
  return significant(std::round(x / unit) * unit, 2);
}

/// To three digits of `size`.
inline Vec3 roundedFor(Vec3 v, double size) { return glm::round(v / digitOf(size, 3)) * digitOf(size, 3); }

/// Each axis to three digits of its length, and far enough to stay outside in single precision.
inline Box roundedOutward(Box box) {
  for (int i = 0; i < 3 && !box.empty(); ++i) {
    const auto finite = [](double x) { return std::isinf(x) ? 0 : std::abs(x); };
    const double farthest = std::max(finite(box.low[i]), finite(box.high[i])),
                 length = box.high[i] - box.low[i];
    const double size = std::max(length < infinity ? length : farthest, 1e-3 * farthest);
    if (size == 0) continue;
    const double unit = digitOf(size, 3);
    box.low[i] = std::floor(box.low[i] / unit - 0.05) * unit;
    box.high[i] = std::ceil(box.high[i] / unit + 0.05) * unit;
  }
  return box;
}

} // namespace sdfc
