#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// Each scene against its unoptimized shader, and against its rivals.
void printSpeedUps(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
