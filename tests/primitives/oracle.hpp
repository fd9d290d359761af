#pragma once
// Distances by search over a surface's own parameters, which shares nothing with the formulas.

#include "compiler/primitives/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <vector>

namespace oracle {

using sdfc::Vec2, sdfc::Vec3, sdfc::Vec4;
constexpr double pi = std::numbers::pi, tau = 2 * pi;

using Curve = std::function<Vec3(double)>;
using Distance = std::function<double(Vec3)>;

/// The least value on [0, 1]: every dip among the samples is narrowed by ternary search.
inline double least(const std::function<double(double)>& f, int samples) {
  std::vector<double> values;
  for (int i = 0; i <= samples; ++i) values.push_back(f(double(i) / samples));
  double best = sdfc::infinity;
  for (int i = 0; i <= samples; ++i) {
    const int before = std::max(i - 1, 0), after = std::min(i + 1, samples);
    if ((i > 0 && values[i] >= values[before]) || values[i] > values[after]) continue;
    double low = double(before) / samples, high = double(after) / samples;
    while (high - low > 1e-8) {
      const double a = std::lerp(low, high, 0.45), b = std::lerp(low, high, 0.55);
      if (f(a) < f(b))
        high = b;
      else
        low = a;
    }
    best = std::min(best, f(low));
  }
  return best;
}

inline Distance toCurve(const Curve& curve, int samples = 300) {
  return [=](Vec3 p) { return least([&](double t) { return glm::distance(p, curve(t)); }, samples); };
}

inline Distance toPatch(const std::function<Vec3(double, double)>& patch, int samples) {
  return [=](Vec3 p) {
    return least(
        [&](double u) { return least([&](double v) { return glm::distance(p, patch(u, v)); }, samples); },
        samples);
  };
}

inline Distance nearest(const std::vector<Distance>& parts) {
  return [=](Vec3 p) {
    double best = sdfc::infinity;
    for (const Distance& part : parts) best = std::min(best, part(p));
    return best;
  };
}

inline Distance grown(const Distance& distance, double by) {
  return [=](Vec3 p) { return distance(p) - by; };
}

inline Distance withSign(const Distance& distance, const std::function<bool(Vec3)>& inside) {
  return [=](Vec3 p) { return inside(p) ? -distance(p) : distance(p); };
}

inline Distance toLine(Vec3 a, Vec3 b) {
  return toCurve([=](double t) { return glm::mix(a, b, t); }, 2);
}

/// A closed outline in XY, signed by its winding number.
inline Distance outline(const std::vector<Vec2>& points) {
  std::vector<Distance> edges;
  for (std::size_t i = 0; i < points.size(); ++i)
    edges.push_back(toLine({points[i], 0}, {points[(i + 1) % points.size()], 0}));
  return withSign(nearest(edges), [=](Vec3 p) {
    double turn = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 a = points[i] - Vec2(p), b = points[(i + 1) % points.size()] - Vec2(p);
      turn += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b));
    }
    return std::abs(turn) > pi;
  });
}

/// A profile that is symmetric in x, turned about Y.
inline Distance turned(const Distance& profile) {
  return [=](Vec3 p) { return profile({std::hypot(p.x, p.z), p.y, 0}); };
}

/// The convex hull: its faces are the triangles that have every corner on one side.
inline Distance hullOf(const std::vector<Vec3>& corners) {
  std::vector<Distance> faces;
  std::vector<Vec4> planes;
  for (std::size_t i = 0; i < corners.size(); ++i)
    for (std::size_t j = i + 1; j < corners.size(); ++j)
      for (std::size_t k = i + 1; k < corners.size(); ++k) {
        const Vec3 a = corners[i], b = corners[j], c = corners[k], normal = glm::cross(b - a, c - a);
        const auto above = [&](Vec3 corner) { return glm::dot(corner - a, normal) > 1e-9; };
        if (j == k || std::any_of(corners.begin(), corners.end(), above)) continue;
        planes.emplace_back(normal, -glm::dot(normal, a));
        const Distance rim = nearest({toLine(a, b), toLine(b, c), toLine(c, a)});
        faces.emplace_back([=](Vec3 p) {
          const auto leftOf = [&](Vec3 from, Vec3 to) {
            return glm::dot(glm::cross(to - from, p - from), normal) > 0;
          };
          const bool over = leftOf(a, b) && leftOf(b, c) && leftOf(c, a);
          return over ? std::abs(glm::dot(p - a, glm::normalize(normal))) : rim(p);
        });
      }
  return withSign(nearest(faces), [=](Vec3 p) {
    return std::all_of(planes.begin(), planes.end(),
                       [&](Vec4 plane) { return glm::dot(plane, Vec4(p, 1)) < 0; });
  });
}

struct Dice {
  std::mt19937 engine{1};
  double between(double low, double high) { return std::lerp(low, high, engine() / 4294967296.0); }
  bool chance(double share) { return between(0, 1) < share; }
  /// Some coordinates are zero, because axes and mirror planes are where formulas break.
  Vec3 point(double reach, int dimensions) {
    Vec3 p(0);
    for (int axis = 0; axis < dimensions; ++axis) p[axis] = chance(0.15) ? 0 : between(-reach, reach);
    return p;
  }
};

} // namespace oracle
