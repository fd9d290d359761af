#pragma once
// What the integrators must know of a volume to cross it.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// Of the volume's largest body, in this frame. Both are zero if it has no size, as a half space.
struct VolumeSize {
  ExprId diagonal{}, thickness{};
  bool isEndless = false;
};
VolumeSize sizeOfVolume(Scene& scene, ShapeId volume);

/// With each body's step in the channel `Depth` of its paint, since its shading depends on its own size.
ShapeId withOwnSteps(Scene& scene, ShapeId volume);

/// An upper bound on a density, by region.
struct Majorant {
  /// What holds outside all cores. Where no proof is found it is a guess, which the shader raises.
  ExprId base{};
  bool isProved = true;
  /// Boxes in which it may be denser. They move by `offset`.
  struct Core {
    Box box;
    double density;
  };
  std::vector<Core> cores;
  ExprId offset{};
};
Majorant majorantOf(Scene& scene, Bounds& bounds, ShapeId volume, const VolumeSize& size);

} // namespace sdfc
