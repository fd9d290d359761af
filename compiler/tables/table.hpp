#pragma once
// Like shapes as rows of numbers.

#include "compiler/analysis/bounds.hpp"
#include "compiler/tables/plain.hpp"

namespace sdfc {

struct PlanNode;

/// Some of a row's columns. `slots` names the first fields of `packed`, by a column's index and component.
struct RowPart {
  std::vector<std::pair<int, int>> slots;
  Packed packed;
};

struct Table {
  std::vector<ShapeId> rows;
  std::vector<int> kindOfRow;
  std::vector<ShapeId> patterns;
  /// A short table has the first, and a long one the other two.
  std::optional<PlainRows> plain;
  RowPart shapes, paints;
  /// Places in `shapes.packed.fields`. Without a paint number, `paints` has an entry for each row.
  int kindField = 0;
  std::optional<int> paintField;
  /// The first of six: a row's box, as a centre measured from its first offset, and half-extents.
  std::optional<int> boxField;
  /// About the most that storing has moved a face.
  double rounding = 0;
  /// For each kind, the plan for its pattern.
  std::vector<const PlanNode*> kindNodes;

  /// For each kind, what a row works out once a frame and not at every visit. Empty unless rows are posed.
  std::vector<std::vector<ExprId>> poses;
  /// The texels that hold one row's pose, after its kind if there are several.
  int poseTexels = 0;

  /// Words at the end of `paints` that are written as code, because they would overflow the drivers' fast
  /// storage.
  std::size_t paintsInCode = 0;
  /// What finds the rows that matter: in words, and its size.
  std::string index;
  std::size_t indexWords = 0, indexSlots = 0, plainIndexSlots = 0;

  /// For the work of reading a row. Four plain numbers take about as much as one packed word.
  int rowWords() const { return plain ? static_cast<int>(plain->vectorsEach()) : shapes.packed.width; }
  /// Those that are always in the code.
  std::size_t plainSlots() const { return plain ? rows.size() * plain->vectorsEach() + plainIndexSlots : 0; }
  /// These two count what is packed.
  std::size_t words() const { return shapes.packed.words.size() + paints.packed.words.size() + indexWords; }
  std::size_t slots() const { return shapes.packed.slots() + paints.packed.slots() + indexSlots; }
};

/// How far apart stored lengths are, as shares of the thinnest part. Faces that must stay flush need `exact`,
/// and a cutter's rim moves farther than its face where that meets the solid at a shallow angle. `coarse` is
/// for tables that would otherwise outgrow the drivers' fast storage.
namespace precision {
constexpr double exact = 0, forRims = 1.0 / 2048, fine = 1.0 / 256, coarse = 1.0 / 32;
}

std::vector<Box> boxesOf(Bounds& bounds, const std::vector<ShapeId>& rows, double level);

/// Keeps the rows in order. `boxes` are theirs at level 0, and are stored too if `withBoxes`.
Table tabulate(Graph& graph, std::vector<ShapeId> rows, const std::vector<Box>& boxes, bool withBoxes,
               double step);

/// Finds the table's `poses`.
void findPoses(const Graph& graph, Table& table);

} // namespace sdfc
