#pragma once
// What the forms with cells share.

#include "compiler/plan/form.hpp"

namespace sdfc {

struct PruningLevels {
  /// Rows above this do not matter.
  double level;
  /// Nor do rows more than this above another.
  double blendWidth;
  double blendDepth;
};

PruningLevels pruningLevels(const Group& group);

/// Whether the shader could prune these itself. Each row's field must bound those nearby, and need no buffers
/// of its own.
bool canPrune(Planner& planner, const std::vector<ShapeId>& rows, bool forced);
bool anyMoves(const Graph& graph, const std::vector<ShapeId>& rows);

/// Cubes that cover a box. The shader splits them further, as far as its buffer has room.
struct Blocks {
  Vec3 low{0}, counts{1};
  double side = 1;
  int mostSplits = 1;

  int count() const { return static_cast<int>(counts.x * counts.y * counts.z); }
};

/// The smallest cubes, no smaller than `side`, of which `most` cover the box.
Blocks blocksOver(const Box& box, double side, int most);

} // namespace sdfc
