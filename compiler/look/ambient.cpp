#include "compiler/look/ambient.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"

#include <numbers>

namespace sdfc {

// Step for step what light/sky_light.glsl does, so that a sky that changes lights as one that stands still.
Ambient ambientOf(const Scene& scene, ExprId background) {
  const Expr& formula = scene.graph[background];
  if (formula.isForeign || formula.reads & (reads::time | reads::input | reads::param))
    return {.changes = true};
  constexpr int count = 64;
  constexpr double share = 0.6, groundShare = 0.2, floor = 0.02, headroom = 1.5;
  std::array<Vec3, count> directions{}, colors{};
  std::array<double, count> peaks{};
  ExprEvaluator value(scene, {});
  for (int i = 0; i < count; ++i) {
    const double y = 1 - (2 * i + 1.0) / count,
                 angle = 2 * std::numbers::pi * (std::numbers::phi - 1) * (i + 0.5);
    const Vec3 way(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
    const Vec3 color(
        value.at(background, i % 2 == 0 ? way : glm::normalize(Vec3(way.x, 0.04 * std::abs(y), way.z))));
    directions.at(i) = way;
    colors.at(i) = std::isfinite(color.x + color.y + color.z) ? glm::max(color, 0.0) : Vec3(0);
    peaks.at(i) = maxOf(colors.at(i));
  }
  std::ranges::sort(peaks, std::greater());

  Ambient ambient{Vec3(floor)};
  for (int i = 0; i < count; ++i) {
    Vec3 color = glm::min(colors.at(i), headroom * peaks[2]) * (share / count);
    if (directions.at(i).y < 0) color = Vec3(groundShare * glm::dot(color, Vec3(0.21, 0.72, 0.07)));
    ambient.mean += color;
    for (int axis = 0; axis < 3; ++axis) ambient.slopes.at(axis) += 2 * directions.at(i)[axis] * color;
  }
  const double size = maxOf(ambient.mean);
  ambient.mean = roundedFor(ambient.mean, size);
  // So few directions leave a trace of a slope even under an even sky.
  for (Vec3& slope : ambient.slopes)
    slope = maxOf(glm::abs(slope)) < 0.035 * size ? Vec3(0) : roundedFor(slope, size);
  return ambient;
}

} // namespace sdfc
