#pragma once

#include "compiler/sdfc.hpp"

namespace sdfc {

/// What scripts get of a result, in ASCII. runtime/web/compiler/types.ts gives its fields.
std::string resultJson(const Result& result);

} // namespace sdfc
