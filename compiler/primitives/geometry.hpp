#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>

namespace sdfc {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;

constexpr double infinity = std::numeric_limits<double>::infinity();

inline double maxOf(Vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }
inline double minOf(Vec3 v) { return glm::min(v.x, glm::min(v.y, v.z)); }

/// An axis-aligned box. It starts empty, and any side may be infinitely far.
struct Box {
  Vec3 low{infinity}, high{-infinity};

  static Box around(Vec3 half) { return {-half, half}; }
  static Box everything() { return around(Vec3(infinity)); }

  bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  bool finite() const { return !empty() && maxOf(high - low) < infinity; }
  Vec3 centre() const { return (low + high) / 2.0; }
  Vec3 half() const { return (high - low) / 2.0; }
  /// The farthest that it reaches from the origin along each axis.
  Vec3 reach() const { return glm::max(glm::abs(low), glm::abs(high)); }
  Box grown(Vec3 by) const { return empty() ? *this : Box{low - by, high + by}; }
  Box grown(double by) const { return grown(Vec3(by)); }
  double distanceTo(Vec3 p) const { return glm::length(glm::max(glm::max(low - p, p - high), 0.0)); }
};

inline Box hull(const Box& a, const Box& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }

inline Box overlap(const Box& a, const Box& b) {
  const Box both{glm::max(a.low, b.low), glm::min(a.high, b.high)};
  return both.empty() ? Box{} : both;
}

} // namespace sdfc
