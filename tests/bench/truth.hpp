#pragma once
// Checks a shader's depths and normals against tiny steps through the unoptimized `map`.

#include "tests/bench/heats.hpp"

namespace bench {

/// Shares of the pixels. None counts twice.
struct Faults {
  /// The ray went on past a surface.
  double holes = 0;
  /// It stopped where there is none.
  double ghosts = 0;
  /// It stopped in the right place, but the normal is off.
  double normals = 0;

  double total() const { return holes + ghosts + normals; }
};

/// Nothing where there is no unoptimized shader. The kept picture has holes in red, ghosts in green and
/// normals in blue.
std::optional<Faults> faultsOf(const Heat& heat, const Settings& settings);

void printTruth(const std::vector<Heat>& heats, const Settings& settings);

} // namespace bench
