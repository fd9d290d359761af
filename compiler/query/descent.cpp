#include "compiler/query/descent.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace sdfc {
namespace {

/// The last few tangent planes, behind all of which the solid is taken to lie. With them a step follows an
/// edge or stops in a corner, where one plane would zigzag.
class Tangents {
public:
  /// Says whether it is of a new face.
  bool add(Vec3 point, Vec3 normal) {
    const unsigned before = count;
    dropIf([&](const Plane& old) { return glm::dot(old.normal, normal) > 0.98; });
    const bool isNew = count == before;
    if (count == planes.size()) std::shift_left(planes.begin(), planes.end(), 1), --count;
    planes[count++] = {point, normal};
    return isNew;
  }

  /// Those that a hollow has proved wrong.
  void dropBehind(Vec3 onSurface, double tolerance) {
    dropIf([&](const Plane& plane) { return plane.heightOf(onSurface) > tolerance; });
  }

  /// Says whether there were any.
  bool dropFarFrom(Vec3 p, double reach) {
    const unsigned before = count;
    dropIf([&](const Plane& plane) { return glm::distance(plane.point, p) > reach; });
    return count < before;
  }

  Vec3 nearestBehind(Vec3 p, double tolerance) const {
    Vec3 best = planes[count - 1].projected(p);
    if (holds(best, tolerance) && planes[count - 1].heightOf(p) > 0) return best;
    double least = infinity;
    for (unsigned some = 1; some < 1U << count; ++some) {
      const std::optional<Vec3> onAll = std::popcount(some) > 3 ? std::nullopt : nearestOn(some, p);
      if (onAll && holds(*onAll, tolerance) && glm::distance(*onAll, p) < least)
        best = *onAll, least = glm::distance(best, p);
    }
    return best;
  }

private:
  struct Plane {
    Vec3 point, normal;
    double heightOf(Vec3 p) const { return glm::dot(p - point, normal); }
    Vec3 projected(Vec3 p) const { return p - heightOf(p) * normal; }
  };

  void dropIf(const auto& isStale) {
    count = std::remove_if(planes.begin(), planes.begin() + count, isStale) - planes.begin();
  }

  bool holds(Vec3 p, double tolerance) const {
    return std::all_of(planes.begin(), planes.begin() + count,
                       [&](const Plane& plane) { return plane.heightOf(p) <= tolerance; });
  }

  std::optional<Vec3> nearestOn(unsigned some, Vec3 p) const {
    glm::dmat3 normals(0);
    Vec3 heights(0);
    int used = 0;
    for (unsigned i = 0; i < count; ++i)
      if (some >> i & 1) normals[used] = planes[i].normal, heights[used++] = planes[i].heightOf(p);
    if (used == 1) return p - heights.x * normals[0];
    glm::dmat3 products = glm::transpose(normals) * normals;
    if (used == 2) products[2][2] = 1;
    if (glm::determinant(products) < 1e-9) return std::nullopt;
    return p - normals * (glm::inverse(products) * heights);
  }

  std::array<Plane, 4> planes{};
  unsigned count = 0;
};

/// Projected gradient descent, with the step of Barzilai and Borwein.
class Descent {
public:
  explicit Descent(const FieldFrom& seen) : field(seen), tolerance(seen.tolerance()) {}

  /// By Newton's method.
  std::optional<Foot> settle(Vec3 p, int mostSteps) {
    Vec3 normal(0);
    double slope = 0;
    for (int i = 0; i < mostSteps; ++i) {
      const double value = field.at(p);
      if (std::abs(value) < tolerance * slope) return Foot{p, normal, glm::distance(p, field.eye)};
      const Vec3 gradient = field.gradientAt(p, value);
      slope = glm::length(gradient);
      if (!(slope > 1e-9 && slope < infinity)) break;
      normal = gradient / slope;
      const Vec3 landing = p - value / slope * normal;
      metFace |= tangents.add(landing, normal);
      if (std::abs(value) < tolerance * slope)
        return Foot{landing, normal, glm::distance(landing, field.eye)};
      p = value > 0 && hasLanded ? tangents.nearestBehind(p, tolerance) : landing;
    }
    return std::nullopt;
  }

  Foot slide(Foot foot, double least, double hopeless) {
    constexpr int mostSteps = 80;
    // The distance is then right to about the square of this.
    constexpr double leastAngle = 5e-4;
    hasLanded = true;
    tangents.dropFarFrom(foot.point, 0);
    tangents.add(foot.point, foot.normal);
    double share = 0.6;
    int checksLeft = 3;
    for (int i = 0; i < mostSteps && foot.distance > least + tolerance && share > 1e-7; ++i) {
      if (glm::dot(field.eye - foot.point, foot.normal) > hopeless) break;
      const Vec3 trial = tangents.nearestBehind(glm::mix(foot.point, field.eye, share), tolerance);
      if (glm::distance(trial, foot.point) < std::max(leastAngle * share * foot.distance, tolerance)) {
        const bool isSmooth = glm::length(pullAt(foot)) < 2 * leastAngle * foot.distance;
        // A plane from afar may have made a false corner.
        if (isSmooth || checksLeft-- == 0 || !tangents.dropFarFrom(foot.point, 1e-4 * foot.distance)) break;
        tangents.add(foot.point, foot.normal);
        share /= 8;
        continue;
      }
      metFace = false;
      const std::optional<Foot> next = settle(trial, 10);
      if (next && next->distance < foot.distance) {
        const Vec3 step = next->point - foot.point;
        const double curvature = glm::dot(step, pullAt(foot) - pullAt(*next)) / glm::dot(step, step);
        share = metFace ? share : std::clamp(1 / std::max(curvature, 0.1), share / 8, 4 * share);
        foot = *next;
      } else {
        share /= metFace ? 1.5 : 4;
      }
      tangents.dropBehind(foot.point, 1e-4 * foot.distance);
      tangents.add(foot.point, foot.normal);
    }
    return foot;
  }

private:
  /// The part of the way to the eye that runs along the surface.
  Vec3 pullAt(const Foot& foot) const {
    const Vec3 way = field.eye - foot.point;
    return way - glm::dot(way, foot.normal) * foot.normal;
  }

  const FieldFrom& field;
  double tolerance;
  Tangents tangents;
  bool hasLanded = false, metFace = false;
};

} // namespace

Vec3 FieldFrom::gradientAt(Vec3 p, double value) const {
  const double step = 1e-8 * unit + 1e-9 * glm::length(p);
  return (Vec3(at({p.x + step, p.y, p.z}), at({p.x, p.y + step, p.z}), at({p.x, p.y, p.z + step})) - value) /
         step;
}

std::optional<Foot> descend(const FieldFrom& field, Vec3 start, double least, double hopeless) {
  Descent descent(field);
  const std::optional<Foot> first = descent.settle(start, 40);
  return first ? std::optional(descent.slide(*first, least, hopeless)) : std::nullopt;
}

} // namespace sdfc
