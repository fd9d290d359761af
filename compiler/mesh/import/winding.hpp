#pragma once
// How many times a mesh wraps around a point: Jacobson's generalized winding number, with Barill's far
// clusters taken as dipoles. It fades smoothly across holes, where counting a ray's crossings would fail.

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

class Winding {
public:
  /// How many of its radii away a cluster counts as far. A closed mesh gives whole numbers, so it needs less
  /// care.
  static constexpr float forClosedMesh = 2, forOpenMesh = 3;

  Winding(const TriangleMesh& mesh, float farness);
  float at(glm::vec3 p) const;
  bool isInside(glm::vec3 p) const { return std::abs(at(p)) > 0.5F; }

private:
  /// In depth-first order. A leaf holds the triangles from `first` to `end`.
  struct Cluster {
    glm::vec3 centre{0}, areaNormal{0};
    float farSquared = 0;
    std::uint32_t after = 0, first = 0, end = 0;
  };

  void build(std::uint32_t first, std::uint32_t end, float farness);

  std::vector<std::array<glm::vec3, 3>> triangles;
  std::vector<Cluster> clusters;
};

} // namespace sdfc
