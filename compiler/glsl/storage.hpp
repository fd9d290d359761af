#pragma once
// Where a shader keeps its data. Those who read it know only the reader that they get here.

#include "compiler/glsl/module.hpp"

namespace sdfc {

/// Gives the item at an `int` index, which must be cheap to write twice.
using Reader = std::function<Term(const Term& index)>;

/// Constants of one type, as global arrays.
Reader store(Module& module, const std::string& name, const std::vector<Term>& items);

struct NumberLine {
  /// Constants.
  std::vector<Term> numbers;
  std::string remark;
};

/// Lines of one length, as one array of `vec4`s. The reader gives those of a line.
std::function<std::vector<Term>(const Term& index)> storeLines(Module& module, const std::string& name,
                                                               std::string_view comment,
                                                               const std::vector<NumberLine>& lines);

struct Words {
  std::vector<std::uint32_t> all;
  /// How many make an item, from 1 to 4.
  int width = 1;
  /// The last so many lone words are better written as code, which takes no storage.
  std::size_t inCode = 0;
  /// Lone words that are read in many places are better left in one array, however long.
  bool unbroken = false;
};

Reader storeWords(Module& module, const std::string& name, Words words);

/// Drivers' time to compile an array grows with the square of its length.
constexpr std::size_t longestArray = 1024;

/// The words as `uvec`s of `width`, padded with zeros.
std::vector<Term> wordVectors(std::vector<std::uint32_t> words, int width);

} // namespace sdfc
