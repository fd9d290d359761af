#pragma once

#include "tests/bench/heats.hpp"

namespace bench {

/// How long each shader takes to compile in a browser on Windows, the slowest first.
void printWindowsTimes(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
