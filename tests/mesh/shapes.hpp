#pragma once
// Meshes made from formulas, and checks of meshes.

#include "compiler/mesh/triangles.hpp"

#include <map>
#include <numbers>

namespace sdfc {

inline double torusDistance(Vec3 p) { return std::hypot(std::hypot(p.x, p.z) - 0.7, p.y) - 0.3; }

/// Its longest half-extent is 1. Its facets lie within 0.003 of `torusDistance`'s surface.
inline TriangleMesh torusMesh() {
  constexpr unsigned around = 64, across = 32;
  TriangleMesh mesh;
  for (unsigned i = 0; i < around; ++i)
    for (unsigned j = 0; j < across; ++j) {
      const double u = 2 * std::numbers::pi * i / around, v = 2 * std::numbers::pi * j / across,
                   r = 0.7 + 0.3 * std::cos(v);
      mesh.vertices.emplace_back(r * std::cos(u), 0.3 * std::sin(v), r * std::sin(u));
      const auto at = [&](unsigned di, unsigned dj) {
        return (i + di) % around * across + (j + dj) % across;
      };
      mesh.triangles.insert(mesh.triangles.end(),
                            {{at(0, 0), at(0, 1), at(1, 1)}, {at(0, 0), at(1, 1), at(1, 0)}});
    }
  return mesh;
}

inline void addCube(TriangleMesh& mesh, glm::vec3 centre, float half, bool inward = false) {
  const auto first = static_cast<unsigned>(mesh.vertices.size());
  for (int i = 0; i < 8; ++i)
    mesh.vertices.push_back(centre + half * (glm::vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0F - 1.0F));
  for (glm::uvec4 q :
       {glm::uvec4{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
    if (inward) std::swap(q.y, q.w);
    mesh.triangles.insert(mesh.triangles.end(),
                          {first + glm::uvec3(q.x, q.y, q.z), first + glm::uvec3(q.x, q.z, q.w)});
  }
}

inline double volumeOf(const TriangleMesh& mesh) {
  double volume = 0;
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    volume += glm::dot(Vec3(a), glm::cross(Vec3(b), Vec3(c))) / 6;
  }
  return volume;
}

/// Whether the triangles around every vertex form one closed fan that turns one way.
inline bool isClosedManifold(const TriangleMesh& mesh) {
  std::vector<std::map<unsigned, unsigned>> fans(mesh.vertices.size());
  for (const glm::uvec3 t : mesh.triangles)
    for (int i = 0; i < 3; ++i)
      if (!fans[t[i]].emplace(t[(i + 1) % 3], t[(i + 2) % 3]).second) return false;
  for (auto& fan : fans) {
    if (fan.size() < 3) return false;
    const unsigned start = fan.begin()->first;
    unsigned at = start;
    while (const auto next = fan.extract(at)) at = next.mapped();
    if (at != start || !fan.empty()) return false;
  }
  return true;
}

/// 2 for each shell, less 2 for each handle.
inline long eulerNumber(const TriangleMesh& mesh) {
  return std::ssize(mesh.vertices) - std::ssize(mesh.triangles) / 2;
}

} // namespace sdfc
