#pragma once
// The bright parts of a background, for the path tracer to aim at. Paths take the light that they find there,
// so a poor fit costs only time.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// Described as the sun that would give the same light.
struct SkySpot {
  ExprId direction{};
  double brightness = 0, softness = 0;
};

/// The strongest first.
std::vector<SkySpot> spotsOf(Scene& scene, ExprId background);

} // namespace sdfc
