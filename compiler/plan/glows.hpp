#pragma once
// Shapes that shine, as a few balls that lighting can sum or sample.

#include "compiler/plan/look.hpp"

namespace sdfc {

/// A part of a shining surface, inside a ball.
struct GlowPiece {
  ExprId centre{}, radiance{};
  double radius = 0;
  /// From a direction w, the square of the area that it shows is `abs(across) + sign(across) * dot(axis,
  /// w)^2`. That fits a ball, a tube and a panel.
  ExprId axis{};
  double across = 0;
};

struct Glows {
  std::vector<GlowPiece> pieces;
  /// Where each run of pieces that shares a shadow ray ends.
  std::vector<int> groupEnds;
};

Glows glowsOf(Scene& scene, const Look& look, std::vector<ShapeId> parts);

} // namespace sdfc
