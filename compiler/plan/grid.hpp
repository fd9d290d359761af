#pragma once
// Pruning a long fold cell by cell at compile time, after Lipschitz Pruning (Barbier et al. 2025).

#include "compiler/plan/table.hpp"

namespace sdfc {

struct GridRow {
  ShapeId shape;
  /// Outside it, the row is above the grid's level.
  Box box;
  /// Whether one value of its field bounds those nearby: it never moves, and is no steeper than a distance.
  bool steady;
};

struct GridLevels {
  /// Rows above this do not matter.
  double level;
  /// Nor do rows more than this above another.
  double blendWidth;
  double blendDepth;
};

CellGrid buildGrid(const Scene& scene, const std::vector<GridRow>& rows, const GridLevels& levels,
                   std::size_t wordBudget);

} // namespace sdfc
