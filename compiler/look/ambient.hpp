#pragma once
// The light that the background gives a surface in the live picture.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// At a normal n it is `mean + n.x * slopes[0] + ...`: the first two bands of spherical harmonics
/// (Ramamoorthi and Hanrahan). `skyLight` in shade.glsl is the same sum.
struct Ambient {
  Vec3 mean{0};
  std::array<Vec3, 3> slopes{};
  /// Set if the background changes, so that the shader must sample it. No sample counts for more, lest a
  /// bright spot that one falls on flood the scene.
  std::optional<double> brightest;
};

Ambient ambientOf(const Scene& scene, ExprId background);

} // namespace sdfc
