#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

#include <string>

namespace sdfc {

struct Typeface {
  /// A TrueType or OpenType file.
  std::string_view bytes;
  /// For errors.
  std::string name;
  Span span;
};

/// The contours of UTF-8 text, in ems, with the middle of its capitals' height at y = 0. `anchor` is the part
/// of each line's width that lies left of x = 0.
std::vector<Curve> lettering(std::string_view text, const Typeface& typeface, double anchor, Span request);

} // namespace sdfc
