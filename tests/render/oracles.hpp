#pragma once
// Checks of a shader against the CPU's unoptimized field, and of one picture against another.

#include "tests/render/gpu.hpp"

namespace sdfc {

/// Parallel rays through a square of half-width `reach` around `centre`, each against tiny steps through the
/// field.
inline void checkAgainstTinySteps(const std::string& source, Vec3 centre, double reach, Vec3 ray) {
  constexpr int side = 40, steps = 1200;
  ray = glm::normalize(ray);
  const Vec3 right = reach * glm::normalize(glm::cross(ray, Vec3(0, 1, 0))), up = glm::cross(right, ray),
             start = centre - 1.5 * reach * ray;
  const Scene scene = plainSceneOf(source);
  FieldEvaluator field(scene, testInstant);
  const auto originOf = [&](int x, int y) {
    return start + right * ((2 * x + 1.0) / side - 1) + up * ((2 * y + 1.0) / side - 1);
  };
  // The first point that is clearly inside.
  sdfview::Raster<double> depths(side, side);
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      double& t = depths.at(x, y);
      while (t < 3 * reach && field.field(originOf(x, y) + t * ray) > -0.002) t += 3 * reach / steps;
    }

  for (const bool optimize : {false, true}) {
    const sdfview::Shader shader = withMain(
        shaderOf(source, {.optimize = optimize, .view = View::Silhouette}),
        "vec2 uv = 2.0 * xy / iResolution.xy - 1.0; float t; render(Ray(testPoints[0] + testPoints[1] * "
        "uv.x + testPoints[2] * uv.y, testPoints[3], 0.0, 1e-4, 2e-4), t); result = vec4(t < NOTHING ? t : "
        "-1.0);");
    for (int i = 0; const Vec3 v : {start, right, up, ray})
      shader.set(fmt::format("testPoints[{}]", i++), std::array{v.x, v.y, v.z});
    const sdfview::FloatImage marched = renderFloats(shader, {side, side, testTime});
    int hits = 0, holes = 0, ghosts = 0;
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x) {
        const double t = marched.at(x, y)[0], depth = depths.at(x, y);
        hits += depth < 3 * reach;
        holes += depth < 3 * reach && !(t >= 0 && t <= depth);
        ghosts += t >= 0 && std::abs(field.field(originOf(x, y) + t * ray)) > 0.02;
      }
    CAPTURE(source, optimize);
    CHECK(hits > 100);
    CHECK(holes == 0);
    CHECK(ghosts == 0);
  }
}

/// `map` has the field's sign and never overstates; unless it is bounded or reshaped, it is the field, near
/// the surface.
inline void checkMap(const std::string& source, const Options& options, double margin,
                     bool mustBeExact = true) {
  const Scene scene = plainSceneOf(source);
  const Planned planned = plannedOf(source, options);
  FieldEvaluator field(scene, testInstant);
  oracle::Dice dice;
  const auto points = samplePoints(field, scene.root, dice, 150);
  const auto values = valuesAt(shaderOf(source, options), "result = vec4(map(p));", points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double truth = field.field(points[i]), map = values[i][0];
    const bool hasSign = std::abs(truth) < margin ? std::isfinite(map) : truth * map > 0;
    const bool isSafe = !planned.proven() || !overstates(field, scene.root, points[i], map, dice, margin);
    const bool isExact = !mustBeExact || planned.slowed() || planned.plan.reshaped ||
                         std::abs(truth) > planned.plan.look.band || std::abs(map - truth) < margin;
    CAPTURE(source, options.optimize, textOf(points[i]), truth, map, hasSign, isSafe, isExact);
    CHECK((hasSign && isSafe && isExact));
    if (!(hasSign && isSafe && isExact)) return;
  }
}

/// Rounding may move edges by a pixel, but a missing shape or shadow shows as a patch.
inline void checkSameShapes(const sdfview::Image& a, const sdfview::Image& b) {
  CHECK(differingShare(a, b) < 0.01);
  CHECK(differingPatches(a, b) == 0);
}

} // namespace sdfc
