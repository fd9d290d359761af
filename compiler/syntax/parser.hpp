#pragma once

#include "compiler/source/sources.hpp"
#include "compiler/syntax/tree.hpp"

namespace sdfc {

/// Throws `CompileError` at the first fault.
SyntaxTree parse(const Sources& sources, std::uint32_t file);

} // namespace sdfc
