#pragma once
// Tables of numbers in as few bits as their precision needs. Drivers compile packed tables far faster than
// floats.

#include <cstdint>
#include <vector>

namespace sdfc {

struct ColumnValues {
  std::vector<double> values;
  /// The widest gap allowed between two stored levels; 0 keeps every bit.
  double step = 0;
  /// Whole numbers from 0, stored as they are.
  bool whole = false;
};

/// A value is `low + step * bits`; with 32 bits, they are a float's own.
struct PackedField {
  int word = 0, shift = 0, bits = 0;
  double low = 0, step = 0;

  bool exact() const { return bits == 32; }
};

struct Packed {
  std::vector<PackedField> fields;
  /// Words in a row. No field straddles two, and equal columns share their bits.
  int width = 0;
  std::vector<std::uint32_t> words;

  /// The elements of the arrays that hold it: up to four words of one row each, or a lone word of four rows.
  std::size_t slots() const;
};

Packed pack(const std::vector<ColumnValues>& columns);

} // namespace sdfc
