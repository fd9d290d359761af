#pragma once
// A table's data, and the functions that unpack and evaluate its rows. Each is defined at its first use.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Reads one row of packed fields inside a function, and stores them all under `name`.
class PackedReader {
public:
  PackedReader(Buffers& buffers, const Packed& rows, const std::string& name, const Term& index, Body& target,
               std::size_t wordsInCode = 0);

  Term whole(int field) const;
  Term number(int field);
  /// Three fields in a row.
  Term vector(int first) { return call("vec3", {number(first), number(first + 1), number(first + 2)}); }

private:
  Term bits(const PackedField& field) const;

  const Packed& packed;
  Body& body;
  std::vector<Term> words;
  /// For fields that share their bits, by word and shift.
  std::map<std::pair<int, int>, Term> decoded;
};

/// A struct with the row's columns, and its `box` if the table has those.
Term rowAt(ShapeWriter& writer, const Table& table, const Term& index);

/// The value of a row at the scope.
Term rowValue(ShapeWriter& writer, const Table& table, const Term& row, const Scope& scope);

/// A function of `row`, the point, the normal and the base. `prepare` tells the scope where a kind's numbers
/// are.
Callable defineRowValue(ShapeWriter& writer, const Table& table, const Term& row, const Term& kind,
                        bool painted, const std::function<void(Scope&, int kind)>& prepare);

/// A loop over a short list, whose length differs from pixel to pixel. It is tested before it starts and at
/// its end, since llvmpipe runs an idle last round of one that is tested at its top.
void forEachListed(Body& body, const Term& first, const Term& end,
                   const std::function<void(const Term& i)>& visit);

} // namespace sdfc
