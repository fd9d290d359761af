#pragma once
// Reads our own GLSL into trees. It is known to be valid, so a fault here is a bug.

#include "compiler/glsl/code.hpp"

namespace sdfc {

/// Each declarator, and each side of a comma, becomes a statement of its own.
FunctionCode readFunction(std::string_view code);
Struct readStruct(std::string_view code);

} // namespace sdfc
