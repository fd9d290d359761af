#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// The default's frame time, and its error against 16 rays a pixel, each over that of one ray.
void printEdges(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
