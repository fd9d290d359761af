#pragma once
// Walks over a table's tree of boxes. One loop serves every level, since Direct3D's compiler takes twice as
// long for each loop that is nested in another.

#include "compiler/accel/hierarchy/box_tree.hpp"
#include "compiler/shader/tables.hpp"

namespace sdfc {

/// Rows that are known beforehand. Each evaluation of `next` gives one, and `count` is negative if they are
/// not known after all.
struct RowList {
  Term count, next;
};

/// Calls `visit` with the number of each row under the `mat2x3` boxes that pass `test`, or in the list.
void walkTree(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term& box)>& test,
              const std::function<void(const Term& index)>& visit, const std::optional<RowList>& list = {});

/// Calls `visit` with each row whose box, widened by `margin`, is within `reach` of the scope's point.
void visitRowsNear(ShapeWriter& writer, const TreeTable& rows, const Scope& scope, const Term& reach,
                   const Term& margin, const std::function<void(const Term& row)>& visit);

} // namespace sdfc
