#pragma once
// The places in the source that give shapes, for editing in the picture.

#include "compiler/source/span.hpp"

#include <string>
#include <vector>

namespace sdfc {

/// An expression such as `sphere(1).translate(x=2)`. In a marked run, its shape stands under `ops::mark`,
/// with its number.
struct ShapeMark {
  struct Given {
    std::string name;
    Span value;
  };
  /// One call, from the end of what comes before it. The first has no name unless it calls a builtin.
  struct Link {
    std::string name;
    Span span;
    std::vector<Given> arguments;
  };

  Span span;
  /// Whether a call can follow it only once it is in brackets.
  bool needsBrackets = false;
  std::vector<Link> links;
};

} // namespace sdfc
