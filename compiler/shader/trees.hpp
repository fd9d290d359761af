#pragma once
// Walks over a table's tree of boxes, as nested loops. All the pixels that run those together read the same
// entry, which GPUs do fastest.

#include "compiler/shader/tables.hpp"

namespace sdfc {

/// Calls `visit` with the number of each row under the `mat2x3` boxes that pass `test`.
void walkTree(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term& box)>& test,
              const std::function<void(const Term& index)>& visit);

/// Calls `visit` with each row whose box at `level` is within `reach` of the site's point.
void visitRowsNear(ShapeWriter& writer, const TreeTable& rows, const Site& site, const Term& reach,
                   double level, const std::function<void(const Term& row)>& visit);

} // namespace sdfc
