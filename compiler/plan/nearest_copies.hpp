#pragma once

#include "compiler/estimate/sampling.hpp"

namespace sdfc {

/// Finds the repeats whose nearest copy decides alone, as it does when a copy is its neighbour's mirror
/// image.
class NearestCopies {
public:
  NearestCopies(const Scene& source, Bounds& shapeBounds)
      : scene(source), bounds(shapeBounds), work(source) {}

  /// Compares that copy with the whole repeat at many points and instants. `centre` is as in `Window`.
  bool decide(ShapeId repeat, Vec3 centre);
  /// Whether a copy is so little work that the shader can spell it out twice.
  bool isLight(ShapeId copy) { return work.of(copy) <= 16; }

private:
  bool agreeAt(const Instant& instant, ShapeId repeat, Vec3 centre, int samples);

  const Scene& scene;
  Bounds& bounds;
  CpuWork work;
  /// Evaluations of primitives, which take about a tenth of a second in all.
  double budget = 2e6;
  Dice dice;
  std::unordered_map<ShapeId, bool> known;
};

} // namespace sdfc
