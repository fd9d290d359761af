#pragma once

#include "compiler/mesh/export/samples.hpp"

namespace sdfc {

/// Where the surface cuts an edge of the lattice.
struct Crossing {
  /// The edge's low end, and whether that is inside.
  Int3 start;
  std::uint8_t axis;
  bool startsInside;
  /// In cells from the low end.
  float along;
  glm::vec3 normal;

  Vec3 place() const { return Vec3(start) + Vec3(stepAlong(axis)) * double(along); }
  /// Apart from the crossings of the other edges that end where this one does.
  Vec3 placeOffEnds() const {
    return Vec3(start) + Vec3(stepAlong(axis)) * glm::clamp<double>(along, 0.01, 0.99);
  }
};

/// On the edges that start in the block, in order of z, y, x and axis.
std::vector<Crossing> crossingsOf(const Samples& samples, const Samples::Block& block,
                                  FieldEvaluator& evaluator);

} // namespace sdfc
