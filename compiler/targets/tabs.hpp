#pragma once

#include "compiler/sdfc.hpp"

namespace sdfc {

/// The tabs in the JSON that Shadertoy exports. Each channel is unfiltered and clamped.
std::string tabsJson(std::string_view title, const std::vector<Tab>& tabs);

} // namespace sdfc
