#pragma once
// GLSL's preprocessor, to find what a file defines. WebAssembly has no GLSL compiler to ask.

#include <string_view>
#include <vector>

namespace sdfc {

struct Preprocessed {
  /// Those that the compiler would see. Each is a view of the place where it is written.
  std::vector<std::string_view> tokens;
  /// Every name that it defines, in any branch.
  std::vector<std::string_view> macros;
};

/// The code has no comments, and no line of it is continued. A faulty file gives some result.
Preprocessed preprocessed(std::string_view code);

} // namespace sdfc
