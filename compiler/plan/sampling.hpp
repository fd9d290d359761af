#pragma once
// For checks that evaluate the scene while compiling.

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// The start, later times, and the ends of the mouse's and the params' ranges, as far as `read` can tell them
/// apart.
std::vector<Instant> variedInstants(const Scene& scene, std::uint32_t read);

/// About how many primitives the CPU evaluates for one value of a field. Nested repeats make that huge.
class CpuWork {
public:
  explicit CpuWork(const Scene& scene) : bounds(scene, {}) {}
  double of(ShapeId id);

private:
  Bounds bounds;
  std::unordered_map<ShapeId, double> known;
};

} // namespace sdfc
