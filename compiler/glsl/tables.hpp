#pragma once
// A table's data, and the functions that unpack it.

#include "compiler/glsl/names.hpp"
#include "compiler/plan/plan.hpp"

namespace sdfc {

/// For a table called `name`, the definitions give:
/// - `rowType nameRow(int i)`
/// - with a tree, `mat2x3 nameBox(int node)`
/// - with a grid, `vec3 nameList(vec3 p)`, the start and length of p's list and a lower bound on the other
/// rows,
///   and `int nameEntry(int first, int i, inout uint unread)`, which reads a list in order
struct TableText {
  std::string name, rowType, definitions;
};

TableText writeTable(const Table& table, const std::string& name);

/// A name for a table, with all the names that derive from it taken.
std::string tableName(Names& names);
void takeTableNames(Names& names, const std::string& name);

/// The heads of nested loops that reach each row, as `row`, under the boxes that pass `test`.
/// All the pixels that run them together read the same entry, which GPUs do fastest.
std::vector<std::string> treeLoops(const Table& table, const TableText& text, const std::string& row,
                                   const std::function<std::string(const std::string& box)>& test);

} // namespace sdfc
