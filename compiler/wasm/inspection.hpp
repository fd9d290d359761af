#pragma once

#include "compiler/sdfc.hpp"

#include <nlohmann/json_fwd.hpp>

namespace sdfc {

/// Answers a question about the picture. runtime/web/compiler/inspection.ts describes both.
nlohmann::json inspect(const nlohmann::json& request, const Options& options);

} // namespace sdfc
