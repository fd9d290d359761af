#pragma once
// The plan for glass, for shapes that shine, and for volumes.

#include "compiler/look/area_lights.hpp"
#include "compiler/look/media.hpp"

namespace sdfc {

struct BoundingVolume;
struct PlanNode;

/// A shape that light is followed into, or past. Its field over `slope` is a safe step.
struct Region {
  const PlanNode* node = nullptr;
  Box box;
  double slope = 1;
  std::shared_ptr<const BoundingVolume> boundingVolume;
};

struct PlannedVolume {
  Region region;
  VolumeSize size;
  /// Only for paths.
  Majorant majorant;
};

/// What is not plain opaque matter.
struct Matter {
  /// Where two overlap, the later one fills the overlap.
  std::vector<Region> glass;
  /// The shapes that shadows pass through, and those with a halo.
  std::optional<Region> lights, halos;
  /// As a share of the scene's size.
  double haloReach = 0;
  std::vector<Luminaire> luminaires;
  std::vector<PlannedVolume> volumes;
  /// The planes of a scene with no paint.
  const PlanNode* floors = nullptr;
  bool startsInGlass = false;

  /// Whether rays march more than the opaque shapes.
  bool hasLayers() const { return !glass.empty() || lights; }
};

} // namespace sdfc
