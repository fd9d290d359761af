#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// Races each scene's tabs, and its passes for our own hosts, against its single tab and -O0.
void printTabs(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
