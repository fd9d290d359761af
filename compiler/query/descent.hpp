#pragma once
// The locally nearest point of a surface.

#include "compiler/primitives/geometry.hpp"

#include <functional>
#include <optional>

namespace sdfc {

/// A field as one point sees it: above zero on that point's side of the surface.
struct FieldFrom {
  Vec3 eye;
  std::function<double(Vec3)> at;
  /// About the size of the shape, which sets the tolerances.
  double unit = 1;

  Vec3 gradientAt(Vec3 p, double value) const;
  double tolerance() const { return 1e-7 * unit + 1e-11 * glm::length(eye); }
};

/// A point of the surface, whose normal is on the eye's side.
struct Foot {
  Vec3 point, normal;
  double distance = 0;
};

/// Goes from `start` to the surface, and then over it for as long as that leads nearer to the eye. It stops
/// at `least`, within which there is known to be nothing, and once a tangent plane is farther off than
/// `hopeless`.
std::optional<Foot> descend(const FieldFrom& field, Vec3 start, double least, double hopeless = infinity);

} // namespace sdfc
