#pragma once

#include "compiler/mesh/triangles.hpp"

#include <memory>

namespace sdfc {

/// Searches of a mesh's triangles, through Embree. Any thread may search.
class Nearest {
public:
  explicit Nearest(const TriangleMesh& mesh);
  ~Nearest();

  /// The distance to the mesh, or `atMost` if that is less. A tight limit makes the search much faster.
  float distance(glm::vec3 p, float atMost) const;
  bool crosses(glm::vec3 from, glm::vec3 to) const;
  /// How many more triangles an endless ray passes from behind than from the front.
  int netCrossings(glm::vec3 from, glm::vec3 direction) const;
  /// How far a ray goes, or infinity if that is more than `atMost`.
  float firstHit(glm::vec3 from, glm::vec3 direction, float atMost) const;

private:
  struct Index;
  std::unique_ptr<Index> index;
};

} // namespace sdfc
