#pragma once

#include "compiler/mesh/import/nearest.hpp"

namespace sdfc {

/// Tells inside from outside by rays. Right beside the surface of a CAD model, with its long needles, that is
/// far quicker than the winding number. Where holes leave doubt, a point counts as outside.
class Enclosure {
public:
  Enclosure(const TriangleMesh& solid, bool closed) : isClosed(closed) {
    if (!solid.triangles.empty()) faces = std::make_unique<Nearest>(solid);
  }

  bool holds(glm::vec3 p) const {
    // Along no axis or diagonal, so that rays miss the edges.
    const glm::vec3 first(0.4713F, 0.6127F, 0.6344F), second(-0.7369F, 0.6681F, -0.1031F);
    const auto isWrapped = [&](glm::vec3 way) { return faces->netCrossings(p, way) != 0; };
    return faces && isWrapped(first) && (isClosed || (isWrapped(-first) && isWrapped(second)));
  }

  bool hasFaceWithin(glm::vec3 p, float reach) const {
    return faces && faces->distance(p, reach) < 0.99F * reach;
  }

private:
  std::unique_ptr<Nearest> faces;
  bool isClosed;
};

} // namespace sdfc
