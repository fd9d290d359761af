#pragma once
// Rows that move, worked out once a frame into a buffer.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// As `rowAt` and `rowValue`, but by the row's pose if the table has those.
Term posedRow(ShapeWriter& writer, const Table& table, const Term& index);
Term posedValue(ShapeWriter& writer, const Table& table, const Term& pose, const Scope& scope);

} // namespace sdfc
