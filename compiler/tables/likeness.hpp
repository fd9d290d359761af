#pragma once
// Shapes are alike if they differ only in their constants. Like shapes share one pattern, and a table holds
// the rest.

#include "compiler/scene/graph.hpp"
#include "compiler/tables/packing.hpp"

#include <map>

namespace sdfc {

/// The roles that columns have. A column's index is `role + roleCount * n`.
constexpr int roleCount = static_cast<int>(Role::Structure);

/// For each shape the number of its kind, counted in order of appearance. Large shapes are like no other.
std::vector<int> sortIntoKinds(const Graph& graph, std::span<const ShapeId> shapes);

struct Patterns {
  /// For each kind, its shape with `Op::Column` for the constants that differ.
  std::vector<ShapeId> shapes;
  /// By a column's index and component. Rows whose kind has no use for one hold NaN.
  std::map<std::pair<int, int>, ColumnValues> columns;
};

/// Stored lengths are `precision` times the thinnest part's half-extent apart, so a surface moves by half of
/// that.
Patterns extractPatterns(Graph& graph, std::span<const ShapeId> rows, std::span<const int> kinds,
                         std::span<const Box> boxes, double precision);

} // namespace sdfc
