#include "compiler/look/ambient.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/estimate/sampling.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// Evenly spread, along Fibonacci's spiral.
Vec3 directionAt(int i, int count) {
  const double y = 1 - (2 * i + 1.0) / count, angle = 2 * std::numbers::pi * std::numbers::phi * i;
  return {std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle)};
}

Vec3 colorAt(ExprEvaluator& value, ExprId background, Vec3 direction) {
  const Vec3 color(value.at(background, direction));
  return std::isfinite(color.x + color.y + color.z) ? glm::max(color, 0.0) : Vec3(0);
}

double usualPeak(const Scene& scene, ExprId background) {
  constexpr int count = 200, outliers = count / 25;
  double peak = 0;
  for (const Instant& instant : manyInstants(scene, scene.graph[background].reads)) {
    ExprEvaluator value(scene, instant);
    std::array<double, count> peaks{};
    for (int i = 0; i < count; ++i) peaks.at(i) = maxOf(colorAt(value, background, directionAt(i, count)));
    std::ranges::nth_element(peaks, peaks.begin() + outliers, std::greater());
    peak = std::max(peak, peaks[outliers]);
  }
  return peak;
}

} // namespace

Ambient ambientOf(const Scene& scene, ExprId background) {
  constexpr double usualLimit = 4;
  if (scene.graph[background].isForeign) return {.brightest = usualLimit};
  if (scene.graph[background].reads & (reads::time | reads::mouse | reads::param))
    return {.brightest = significant(std::max(1.5 * usualPeak(scene, background), 1.0), 2)};
  constexpr int count = 4096;
  constexpr double share = 0.6, groundShare = 0.2, floor = 0.02;
  ExprEvaluator value(scene, {});
  Ambient ambient{Vec3(floor)};
  for (int i = 0; i < count; ++i) {
    const Vec3 direction = directionAt(i, count);
    // Half of the light is read near the horizon, which stands for what the surroundings throw back.
    const Vec3 read =
        i % 2 == 0 ? direction : glm::normalize(Vec3(direction.x, 0.04 * std::abs(direction.y), direction.z));
    Vec3 color = colorAt(value, background, read) * (share / count);
    // Most scenes stand on something, so what is below the horizon is taken for grey ground.
    if (direction.y < 0) color = Vec3(groundShare * glm::dot(color, Vec3(0.21, 0.72, 0.07)));
    ambient.mean += color;
    for (int axis = 0; axis < 3; ++axis) ambient.slopes.at(axis) += 2 * direction[axis] * color;
  }
  const double size = 3 * maxOf(ambient.mean);
  ambient.mean = roundedFor(ambient.mean, size);
  for (Vec3& slope : ambient.slopes)
    slope = glm::length(slope) < 0.015 * size ? Vec3(0) : roundedFor(slope, size);
  return ambient;
}

} // namespace sdfc
