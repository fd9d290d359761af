#pragma once

#include "compiler/shader/shader.hpp"

namespace sdfc {

/// Each starts with what its channels must be set to.
std::vector<Tab> tabsOf(const ShaderText& shader, const Plan& plan);

/// What is not valid in any pass, with Common before it. Empty if all is well.
std::string faultsOfTabs(const std::vector<Tab>& tabs);

/// The tabs in the JSON that Shadertoy exports. Each channel is unfiltered and clamped.
std::string tabsJson(std::string_view title, const std::vector<Tab>& tabs, const ChannelKinds& channels);

} // namespace sdfc
