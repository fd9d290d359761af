#pragma once
// Grouping boxes by place.

#include "compiler/plan/table.hpp"

namespace sdfc {

/// Reorders `members`, which are places in `boxes`, so that the first `count` lie to one side along the
/// widest axis.
void splitByPlace(std::span<std::size_t> members, const std::vector<Box>& boxes, std::size_t count);

/// A complete tree of boxes, stored level by level with no links. Node i's children start at `i * fan`.
struct BoxTree {
  int fan = 4;
  /// How many nodes each level has, from the top. The rows come below the last.
  std::vector<int> levels;
  /// A node's low corner, then its high one.
  Packed nodes;
  /// The boxes are for level 0. At level m they are at most `growth * m` larger.
  double growth = 1;
};

struct TreeTable {
  Table table;
  BoxTree tree;
};

/// `level` is how far from zero the rows' fields must be right, and `step` is a `precision`.
TreeTable makeTreeTable(Graph& graph, Bounds& bounds, const std::vector<ShapeId>& rows, double level,
                        double step);

/// How far a box's finite sides move for each unit of level.
double growthBetween(const Box& atZero, const Box& atLevel, double level);

} // namespace sdfc
