#include "compiler/mesh/import/winding.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace sdfc {
namespace {

constexpr std::uint32_t leafSize = 4;

/// By Van Oosterom and Strackee's formula, for corners relative to the eye.
float solidAngle(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
  const float la = glm::length(a), lb = glm::length(b), lc = glm::length(c);
  return 2 * std::atan2(glm::dot(a, glm::cross(b, c)),
                        la * lb * lc + glm::dot(a, b) * lc + glm::dot(b, c) * la + glm::dot(c, a) * lb);
}

} // namespace

Winding::Winding(const TriangleMesh& mesh, float farness) {
  triangles.reserve(mesh.triangles.size());
  for (const glm::uvec3 triangle : mesh.triangles) triangles.push_back(mesh.cornersOf(triangle));
  if (!triangles.empty()) build(0, static_cast<std::uint32_t>(triangles.size()), farness);
}

void Winding::build(std::uint32_t first, std::uint32_t end, float farness) {
  const auto members = std::span(triangles).subspan(first, end - first);
  Box middles;
  Vec3 weighted(0), areaNormal(0);
  double area = 0;
  for (const auto& [a, b, c] : members) {
    const Vec3 middle = (a + b + c) / 3.0F, normal = glm::cross(b - a, c - a) / 2.0F;
    middles = hull(middles, {middle, middle});
    areaNormal += normal;
    area += glm::length(normal);
    weighted += middle * glm::length(normal);
  }
  Cluster cluster{area > 0 ? weighted / area : middles.centre(), areaNormal};
  for (const auto& corners : members)
    for (const glm::vec3 corner : corners)
      cluster.farSquared = std::max(
          cluster.farSquared, farness * farness * glm::dot(corner - cluster.centre, corner - cluster.centre));

  const std::size_t index = clusters.size();
  clusters.emplace_back();
  if (members.size() <= leafSize) {
    cluster.first = first;
    cluster.end = end;
  } else {
    const Vec3 extent = middles.half();
    const int axis = extent.x == maxOf(extent) ? 0 : extent.y == maxOf(extent) ? 1 : 2;
    const std::uint32_t half = (end - first) / 2;
    std::ranges::nth_element(members, members.begin() + half, {},
                             [axis](const auto& t) { return t[0][axis] + t[1][axis] + t[2][axis]; });
    build(first, first + half, farness);
    build(first + half, end, farness);
  }
  cluster.after = static_cast<std::uint32_t>(clusters.size());
  clusters[index] = cluster;
}

float Winding::at(glm::vec3 p) const {
  // Off the grid of the vertices, since on a face that two bodies share, rounding would pick each one's sign.
  p += glm::vec3(0.00031F, 0.00019F, 0.00043F);
  float angle = 0;
  for (std::size_t i = 0; i < clusters.size();) {
    const Cluster& cluster = clusters[i++];
    const glm::vec3 offset = cluster.centre - p;
    const float squared = glm::dot(offset, offset);
    if (squared > cluster.farSquared) {
      angle += glm::dot(offset, cluster.areaNormal) / (squared * std::sqrt(squared));
      i = cluster.after;
      continue;
    }
    for (std::uint32_t t = cluster.first; t < cluster.end; ++t)
      angle += solidAngle(triangles[t][0] - p, triangles[t][1] - p, triangles[t][2] - p);
  }
  return angle / (4 * std::numbers::pi_v<float>);
}

} // namespace sdfc
