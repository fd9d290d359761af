#pragma once
// Just enough reading of GLSL text to link it.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc {

/// Words, numbers and single signs, without spaces and comments.
std::vector<std::string_view> tokensOf(std::string_view code);
/// As a compiler sees them, and also each comment and each line of the preprocessor.
std::vector<std::string_view> wholeTokensOf(std::string_view code);
bool isName(std::string_view token);
/// 1 for a bracket that opens, and -1 for one that closes.
int nestingChange(std::string_view token);

struct Identifier {
  /// A view into the text.
  std::string_view name;
  bool isCalled;
};

/// In order, leaving out members, swizzles and comments. A name may start with one of the marks in names.hpp.
std::vector<Identifier> identifiersOf(std::string_view code);

/// Replaces each of those identifiers.
std::string renamed(std::string_view code, const std::function<std::string(std::string_view)>& newName);

/// A function, a struct, a line of globals or a `#define`, with its comments.
struct Definition {
  /// A `Variable` is neither constant nor uniform. `Verbatim` code is neither tidied nor wrapped, and
  /// `Data` is a function that is not tidied.
  enum class Kind : std::uint8_t { Verbatim, Function, Data, Struct, Variable, Constant };
  std::string code;
  std::vector<std::string> names;
  Kind kind = Kind::Verbatim;
};

/// A comment that a blank line parts from the next definition is dropped.
std::vector<Definition> definitionsOf(std::string_view code);

} // namespace sdfc
