#pragma once

#include "compiler/mesh/triangles.hpp"

#include <algorithm>

namespace sdfc {

/// A triangle that is ready to be measured against many points.
struct Facet {
  void place(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    corners = {a, b, c};
    const glm::vec3 across = glm::cross(b - a, c - a);
    twiceArea = glm::length(across);
    normal = across * (1 / std::max(twiceArea, 1e-15F));
  }
  /// `sharesOf` needs this, and few triangles get as far as that.
  void prepareShares() {
    towardSecond = glm::cross(corners[2] - corners[0], normal) * (1 / twiceArea);
    towardThird = glm::cross(normal, corners[1] - corners[0]) * (1 / twiceArea);
  }

  float heightOf(glm::vec3 p) const { return glm::dot(p - corners[0], normal); }
  /// The share of each corner in the point's foot on the plane.
  glm::vec3 sharesOf(glm::vec3 p) const {
    const float second = glm::dot(p - corners[0], towardSecond),
                third = glm::dot(p - corners[0], towardThird);
    return {1 - second - third, second, third};
  }
  /// The same for the nearest point of the edge that starts at a corner.
  glm::vec3 sharesOnEdge(glm::vec3 p, int edge) const {
    const glm::vec3 along = corners[(edge + 1) % 3] - corners[edge];
    const float share = std::clamp(glm::dot(p - corners[edge], along) / glm::dot(along, along), 0.0F, 1.0F);
    glm::vec3 shares(0);
    shares[edge] = 1 - share;
    shares[(edge + 1) % 3] = share;
    return shares;
  }
  glm::vec3 pointAt(glm::vec3 shares) const {
    return corners[0] * shares.x + corners[1] * shares.y + corners[2] * shares.z;
  }
  /// Its least height over its longest edge.
  float plumpness() const {
    const glm::vec3 a = corners[1] - corners[0], b = corners[2] - corners[1], c = a + b;
    return twiceArea / std::max({glm::dot(a, a), glm::dot(b, b), glm::dot(c, c), 1e-30F});
  }

  std::array<glm::vec3, 3> corners;
  glm::vec3 normal, towardSecond, towardThird;
  float twiceArea;
};

} // namespace sdfc
