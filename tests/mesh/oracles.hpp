#pragma once
// Oracles for exports, which share no code or method with the exporter.

#include "compiler/mesh/triangles.hpp"

#include <algorithm>

namespace sdfc {

/// By Möller and Trumbore's solution for the point where a segment meets a triangle's plane.
inline bool pierces(Vec3 from, Vec3 to, const std::array<glm::vec3, 3>& triangle) {
  constexpr double margin = 1e-7;
  const Vec3 first = Vec3(triangle[1]) - Vec3(triangle[0]), second = Vec3(triangle[2]) - Vec3(triangle[0]),
             way = to - from, start = from - Vec3(triangle[0]);
  const double scale = glm::dot(first, glm::cross(way, second));
  if (std::abs(scale) < 1e-9 * glm::length(first) * glm::length(second) * glm::length(way)) return false;
  const double u = glm::dot(start, glm::cross(way, second)) / scale,
               v = glm::dot(way, glm::cross(start, first)) / scale,
               along = glm::dot(second, glm::cross(start, first)) / scale;
  return std::min({u, v, 1 - u - v, along, 1 - along}) > margin;
}

/// Pairs of triangles of which one has an edge through the other.
inline int crossingPairs(const TriangleMesh& mesh) {
  struct Boxed {
    Box box;
    glm::uvec3 triangle;
  };
  std::vector<Boxed> all;
  for (const glm::uvec3 t : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(t);
    all.push_back({{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}, t});
  }
  std::ranges::sort(all, {}, [](const Boxed& one) { return one.box.low.x; });
  const auto hasEdgeThrough = [&](glm::uvec3 a, glm::uvec3 b) {
    const auto corners = mesh.cornersOf(a);
    return pierces(corners[0], corners[1], mesh.cornersOf(b)) ||
           pierces(corners[1], corners[2], mesh.cornersOf(b)) ||
           pierces(corners[2], corners[0], mesh.cornersOf(b));
  };
  int pairs = 0;
  for (std::size_t i = 0; i < all.size(); ++i)
    for (std::size_t j = i + 1; j < all.size() && all[j].box.low.x <= all[i].box.high.x; ++j) {
      const Box &a = all[i].box, &b = all[j].box;
      if (a.low.y > b.high.y || b.low.y > a.high.y || a.low.z > b.high.z || b.low.z > a.high.z) continue;
      pairs +=
          hasEdgeThrough(all[i].triangle, all[j].triangle) || hasEdgeThrough(all[j].triangle, all[i].triangle)
              ? 1
              : 0;
    }
  return pairs;
}

/// Calls `visit` with a triangle and the shares of its corners, for points all over the mesh.
void forPointsOn(const TriangleMesh& mesh, const auto& visit) {
  constexpr int steps = 6;
  for (const glm::uvec3 triangle : mesh.triangles)
    for (int i = 0; i <= steps; ++i)
      for (int j = 0; i + j <= steps; ++j) visit(triangle, glm::vec3(i, j, steps - i - j) / float(steps));
}

inline Vec3 mixedAt(const std::vector<glm::vec3>& values, glm::uvec3 triangle, glm::vec3 shares) {
  return values[triangle.x] * shares.x + values[triangle.y] * shares.y + values[triangle.z] * shares.z;
}

} // namespace sdfc
