#pragma once
// Like shapes as rows of numbers, with an index that finds the rows near a point or a ray.

#include "compiler/analysis/slopes.hpp"
#include "compiler/plan/likeness.hpp"

namespace sdfc {

/// Some of a row's columns. `slots` names the first fields of `packed`, by a column's index and component.
struct RowPart {
  std::vector<std::pair<int, int>> slots;
  Packed packed;
};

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

/// Cells that list, in order, the rows that matter inside them.
struct CellGrid {
  Vec3 low{0};
  double cellSize = 1;
  std::array<int, 3> counts{};
  /// For each cell: where its list starts, its length, and how far above `floor` the other rows are at its
  /// centre.
  Packed cells;
  /// Row numbers, `perWord` to a word. Each list starts a word.
  std::vector<std::uint32_t> lists;
  int perWord = 3;
  /// The rows that a cell leaves out are above this.
  double floor = 0;
  /// Over the cells that list anything.
  double meanLength = 0;
};

struct Table {
  std::vector<ShapeId> rows;
  std::vector<int> kindOfRow;
  std::vector<ShapeId> patterns;
  RowPart shapes, paints;
  /// Places in `shapes.packed.fields`. Without a paint number, `paints` has an entry for each row.
  int kindField = 0;
  std::optional<int> paintField;
  /// The first of six: a row's box, as a centre measured from its first offset, and half-extents.
  std::optional<int> boxField;
  std::optional<BoxTree> tree;
  std::optional<CellGrid> grid;
  /// For each kind, the node of the plan for its pattern.
  std::vector<int> kindNodes;

  /// Words at the end of `paints` that are written as code, because they would overflow the drivers' fast
  /// storage.
  std::size_t paintsInCode = 0;

  std::size_t words() const;
};

/// `level` is how far from zero the rows' fields must be right.
Table makeTreeTable(Graph& graph, Bounds& bounds, std::vector<ShapeId> rows, double level);

/// Keeps the rows in order. `fold` is the shape that combines them, whose operands matter up to `level`.
Table makeGridTable(Scene& scene, Slopes& slopes, Bounds& bounds, const Shape& fold,
                    std::vector<ShapeId> rows, double level, std::size_t wordBudget);

} // namespace sdfc
