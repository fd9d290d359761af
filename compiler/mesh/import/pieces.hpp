#pragma once

#include "compiler/mesh/triangles.hpp"

#include <algorithm>
#include <cmath>

namespace sdfc {

using TriangleCorners = std::array<glm::vec3, 3>;

inline glm::vec3 middleOf(const TriangleCorners& t) { return (t[0] + t[1] + t[2]) / 3.0F; }

/// Zero if the triangle has no area.
inline glm::vec3 unitNormalOf(const TriangleCorners& t) {
  const Vec3 across = glm::cross(Vec3(t[1] - t[0]), Vec3(t[2] - t[0]));
  return across == Vec3(0) ? across : glm::normalize(across);
}

inline float longestEdgeOf(const TriangleCorners& t) {
  return std::max({glm::distance(t[0], t[1]), glm::distance(t[1], t[2]), glm::distance(t[2], t[0])});
}

inline void addLoose(TriangleMesh& mesh, const TriangleCorners& t) {
  mesh.triangles.push_back(static_cast<unsigned>(mesh.vertices.size()) + glm::uvec3(0, 1, 2));
  mesh.vertices.insert(mesh.vertices.end(), t.begin(), t.end());
}

/// Cuts a triangle into ones that are about `size` across, and that face either way. It cuts strips, because
/// halving a needle again and again would give far more pieces than its length calls for.
void forEachPiece(TriangleCorners t, float size, const auto& visit) {
  const float longest = longestEdgeOf(t);
  if (longest <= 1.5F * size) return visit(t);
  for (int turns = 0; turns < 2 && glm::distance(t[0], t[1]) < longest; ++turns) t = {t[1], t[2], t[0]};
  const glm::vec3 apex = t[2],
                  foot = glm::mix(t[0], t[1], glm::dot(apex - t[0], t[1] - t[0]) / (longest * longest));
  for (const glm::vec3 tip : {t[0], t[1]}) {
    const float strips = std::ceil(glm::distance(tip, foot) / size);
    for (int strip = 0; strip < static_cast<int>(strips); ++strip) {
      const float near = static_cast<float>(strip) / strips, far = static_cast<float>(strip + 1) / strips;
      const float rows = std::max(std::ceil(far * glm::distance(foot, apex) / size), 1.0F);
      const auto at = [&](float along, int row) {
        return glm::mix(tip, glm::mix(foot, apex, static_cast<float>(row) / rows), along);
      };
      for (int row = 0; row < static_cast<int>(rows); ++row) {
        visit(TriangleCorners{at(near, row), at(far, row), at(far, row + 1)});
        if (strip > 0) visit(TriangleCorners{at(near, row), at(far, row + 1), at(near, row + 1)});
      }
    }
  }
}

} // namespace sdfc
