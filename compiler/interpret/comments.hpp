#pragma once
// The comments that go from a scene into its shader.

#include "compiler/scene/authorship.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

/// The one that a file opens with, up to its first blank line.
DocComment openingComment(std::string_view text);

/// The one directly above a definition, and the one that ends its line. Only a function takes the opening
/// one.
DocComment commentOf(std::string_view text, Span definition, bool isFunction);

} // namespace sdfc
