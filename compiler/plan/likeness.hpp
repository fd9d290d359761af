#pragma once
// Shapes are alike if they differ only in their constants. Like shapes share one pattern, and a table holds
// the rest.

#include "compiler/plan/packing.hpp"
#include "compiler/scene/graph.hpp"

#include <map>

namespace sdfc {

/// What a constant does, which decides how finely it is stored. A column's index is `role + roleCount * n`.
enum class Role : std::uint8_t { Offset, Turn, Size, Value, Paint };
constexpr int roleCount = 5;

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
