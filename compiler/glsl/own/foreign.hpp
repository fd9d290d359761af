#pragma once
// Reading a file of the user's own GLSL.

#include "compiler/scene/graph.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

/// The file's functions, overloads included. Throws for a fault in it, at its own line.
/// A parameter that is `out`, an array or the like has that in its type.
std::vector<ForeignFunction> readForeign(const Sources& sources, std::uint32_t file);

} // namespace sdfc
