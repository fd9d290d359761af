#pragma once
// Grouping boxes by place.

#include "compiler/tables/table.hpp"

namespace sdfc {

/// Reorders `members`, which are places in `boxes`, so that the first `count` lie to one side along the
/// widest axis.
void splitByPlace(std::span<std::size_t> members, const std::vector<Box>& boxes, std::size_t count);

/// A complete tree of boxes. Each node is stored just before those below it.
struct BoxTree {
  /// The places of a node's fields. A leaf's link is its number among the leaves, and its rows start at `fan`
  /// times that. Any other node's link is how many nodes are below it.
  enum Field : std::uint8_t { Low = 0, High = 3, IsLeaf = 6, Link };

  int fan = 4;
  /// How many nodes each level has, from the top. The rows come below the last.
  std::vector<int> levels;
  int nodeCount = 0;
  Packed nodes;
  /// For a plain table, in place of the nodes: runs of rows that lie together.
  struct Run {
    Box box;
    std::size_t rows;
  };
  std::vector<Run> runs;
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

} // namespace sdfc
