#pragma once

#include "compiler/source/faults.hpp"
#include "compiler/source/sources.hpp"
#include "compiler/syntax/tree.hpp"

namespace sdfc {

/// A statement with a fault becomes a `Broken` node, and parsing goes on after it. Throws only `LimitError`.
SyntaxTree parse(const Sources& sources, std::uint32_t file, FaultList& faults);
/// Throws `CompileErrors` if there is any fault.
SyntaxTree parse(const Sources& sources, std::uint32_t file);

} // namespace sdfc
