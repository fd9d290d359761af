#pragma once
// Shapes that shine, as simple area lights that lighting can sum or aim at.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// The order is that of the constants in light/area_light.glsl. A cylinder lies along its x axis.
enum class ProxySolid : std::uint8_t { Ellipsoid, Cylinder, Box };

/// The levels of the `Op::Cell`s that number the copies of a luminaire, and the members of a run.
constexpr int copyLevel = reads::cellLevels - 2, memberLevel = reads::cellLevels - 1;

/// A run of `count` area lights. Each formula may read this frame's values, the two numbers above, and as
/// `Op::Point` the place that is lit.
struct AreaLights {
  int count = 1;
  ProxySolid solid = ProxySolid::Ellipsoid;
  ExprId centre{}, size{}, xAxis{}, yAxis{}, radiance{};
  /// How much brighter than the mean it is from the positive end of each of its axes.
  ExprId lean{};
};

/// Area lights that share a shadow ray, and their copies, each of which has its own.
struct Luminaire {
  int copies = 1;
  std::vector<AreaLights> runs;
};

/// Paths only aim at them, so for paths they are coarser.
std::vector<Luminaire> luminairesOf(Scene& scene, const std::vector<ShapeId>& shapes, bool forPaths);

int areaLightsIn(std::span<const Luminaire> luminaires);

/// The brightest luminaires at a point get a shadow ray each, and the rest share one more.
struct ShadowRays {
  int own = 0;
  bool shared = false;

  int count() const { return own + (shared ? 1 : 0); }
};
ShadowRays shadowRaysFor(const std::vector<Luminaire>& luminaires);

} // namespace sdfc
