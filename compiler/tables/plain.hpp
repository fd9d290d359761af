#pragma once
// A short table as plain numbers, one line a row, so that people can read it and a change touches one line.

#include "compiler/tables/likeness.hpp"

namespace sdfc {

constexpr std::size_t mostPlainRows = 64;

struct PlainRows {
  using Slot = std::pair<int, int>;
  /// A row has the numbers of these. Then come a corner of its box and its kind, and the other corner, each
  /// in a vector of its own. With no box, the kind follows at once.
  std::vector<Slot> slots;
  /// What is the same in every row is left to the code.
  std::map<Slot, double> constants;
  bool hasKinds = false, hasBoxes = false;
  std::vector<std::vector<double>> rows;

  /// For each kind, what the user or the library calls it.
  std::vector<std::string> kindNames;

  std::size_t placeOfBox() const { return (slots.size() + 3) / 4 * 4; }
  std::size_t placeOfKind() const { return hasBoxes ? placeOfBox() + 3 : slots.size(); }
  std::size_t vectorsEach() const { return (rows[0].size() + 3) / 4; }
};

/// Renumbers the kinds of these rows in the order of their names, which does not depend on that of the rows.
void sortKinds(const Graph& graph, std::span<const ShapeId> rows, std::span<int> kinds);

PlainRows plainRowsOf(const Graph& graph, const Patterns& patterns, std::span<const int> kinds,
                      const std::vector<Box>* boxes);

} // namespace sdfc
