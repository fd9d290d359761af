#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// Each scene as written, against the same with its params folded in and its lights hard.
void printLiveCosts(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
