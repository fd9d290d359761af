#pragma once
// Where a shader keeps its data. Those who read it know only the reader that they get here.

#include "compiler/glsl/module.hpp"

namespace sdfc {

/// Gives the item at an `int` index, which must be cheap to write twice.
using Reader = std::function<Term(const Term& index)>;

/// Constants of one type, as global arrays.
Reader store(Module& module, const std::string& name, const std::vector<Term>& items);

/// Items of `width` words each. The last `inCode` lone words are written as code, which takes no storage.
Reader storeWords(Module& module, const std::string& name, std::vector<std::uint32_t> words, int width,
                  std::size_t inCode = 0);

/// The words as `uvec`s of `width`, padded with zeros.
std::vector<Term> wordVectors(std::vector<std::uint32_t> words, int width);

} // namespace sdfc
