#pragma once

#include "compiler/analysis/slopes.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

/// Turns a field that is no distance into a safe step, by a Lipschitz bound.
struct StepBound {
  /// The slope is at most `slope + perDistance * length(p) + perSecond * time`, while the field is within
  /// `cap`.
  double slope = 1, perDistance = 0, perSecond = 0, cap = infinity;
  std::optional<OuterSlope> outer;
  /// A lower slope, which holds under a lower cap.
  struct Inner {
    double slope, cap;
  };
  std::optional<Inner> inner;
  /// Around the solid. The distance to it is a safe step too.
  Box box;
  /// How many times below the distance uneven scaling makes the field, in this frame. Shading makes up for
  /// it.
  std::optional<ExprId> flattening;
  /// Whether that can pass 2, so that one factor will not do for all directions.
  bool isVeryFlat = false;
  bool proven = true;
  ShapeId cause{};
  /// The slope with `NoiseSlope::Usual`, where that is lower. Rays take it, and step back where it was too
  /// low.
  std::optional<double> usual;

  /// Whether `slope` is proved to hold everywhere and always, and the field needs no other correction.
  bool isOneSlope() const {
    return proven && perDistance == 0 && perSecond == 0 && cap == infinity && !flattening;
  }
};

/// The correction for a shape, if it needs one. `size` is the scene's. Warns where no slope can be proven.
std::optional<StepBound> boundSteps(Scene& scene, Bounds& bounds, Slopes& slopes, ShapeId id, double size,
                                    std::vector<Problem>& warnings);

} // namespace sdfc
