#pragma once
// A table's rows, listed in a buffer by columns that point at the sun. A shadow ray stays in its column, and
// so do the samples of a normal or of occlusion. They read a short list, and do not walk the tree.

#include "compiler/accel/hierarchy/tree_walk.hpp"

namespace sdfc {

class Planner;

struct Columns {
  /// Along them.
  ExprId way{};
  /// A row is listed if its box, widened by this, meets a column.
  double margin = 0;
  /// Around the rows, likewise.
  Box box;
};

Columns planColumns(Planner& planner, const TreeTable& rows);

/// Defines the pass that fills the buffer, and gives the list for a segment.
RowList columnList(ShapeWriter& writer, const Columns& columns, const TreeTable& rows, const Term& segment,
                   Body& body);

} // namespace sdfc
