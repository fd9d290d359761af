#pragma once
// The light that the background gives a surface in the live picture.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// At a normal n it is `mean + n.x * slopes[0] + ...`: the first two bands of spherical harmonics
/// (Ramamoorthi and Hanrahan).
struct Ambient {
  Vec3 mean{0};
  std::array<Vec3, 3> slopes{};
  /// If so, the shader works out the same sum, in light/sky_light.glsl.
  bool changes = false;
};

Ambient ambientOf(const Scene& scene, ExprId background);

} // namespace sdfc
