#pragma once

#include "compiler/outline/trace.hpp"

#include <array>

namespace sdfc {

/// A convex solid whose corners lie on a grid, so that every test of a side is exact.
struct ConvexHull {
  static constexpr int gridSize = 1 << 14;
  /// Counter-clockwise from outside.
  using Face = std::array<glm::ivec3, 3>;

  /// It comes within `tolerance` of each point. There must be one, and they may lie in a plane or a line.
  ConvexHull(const std::vector<Vec3>& points, double tolerance);

  Vec3 placeOf(glm::ivec3 point) const { return corner + Vec3(point) * unit; }
  Vec3 normalOf(const Face& face) const;
  Vec3 nearestOn(const Face& face, Vec3 p) const;

  Vec3 corner, unit;
  /// A point inside.
  glm::ivec3 middle;
  std::vector<Face> faces;

private:
  double distanceTo(glm::ivec3 point) const;
  void add(glm::ivec3 point);
};

Polyline convexOutline(Polyline points);

} // namespace sdfc
