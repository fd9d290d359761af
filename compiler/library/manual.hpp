#pragma once
// The builtins' documentation, made from their definitions.

#include <string>
#include <string_view>

namespace sdfc {

/// Every name, by topic.
std::string manualIndex();
/// One builtin's signature, description and example. Throws `CompileError` for an unknown name.
std::string manualEntry(std::string_view name);
/// The Markdown of docs/builtins.md.
std::string manualPage();

} // namespace sdfc
