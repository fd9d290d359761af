#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// Calls `make` once for each `key`, with a name for its function.
const Primitive* outlineFor(Call& call, const std::string& key,
                            const std::function<Primitive(const std::string&)>& make);

} // namespace sdfc
