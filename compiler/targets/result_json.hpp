#pragma once

#include "compiler/sdfc.hpp"

namespace sdfc {

std::string diagnosticsJson(const std::vector<Diagnostic>& diagnostics);

/// What scripts get of a result, in ASCII. runtime/web/compiler/types.ts gives its fields.
std::string resultJson(const Result& result);

} // namespace sdfc
