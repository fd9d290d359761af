#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// Each scene against its twin. A ratio above 1 means that sdfc's shader is the slower.
void printTwins(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
