#pragma once
// Shapes that shine, as a few ellipsoids that lighting can sum or sample.

#include "compiler/look/look.hpp"

namespace sdfc {

/// A part of a shining surface, as an ellipsoid.
struct GlowPiece {
  ExprId centre{}, radiance{};
  /// Of the matrix that makes it a unit ball.
  std::array<ExprId, 3> rows{};
  /// From a direction w the part shows an area of `pi * bulk * length(matrix * w)`.
  double bulk = 0;
};

struct Glows {
  std::vector<GlowPiece> pieces;
  /// Where each run of pieces that shares a shadow ray ends.
  std::vector<int> groupEnds;
};

Glows glowsOf(Scene& scene, const Look& look, std::vector<ShapeId> parts);

} // namespace sdfc
