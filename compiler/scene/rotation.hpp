#pragma once
// Rotations as unit quaternions, stored xyzw.

#include "compiler/primitives/geometry.hpp"

#include <cmath>

#include <glm/mat3x3.hpp>

namespace sdfc {

constexpr Vec4 noTurn{0, 0, 0, 1};

inline Vec4 turnAbout(Vec3 axis, double angle) { return {axis * std::sin(angle / 2), std::cos(angle / 2)}; }

inline Vec4 inverseTurn(Vec4 q) { return {-Vec3(q), q.w}; }

/// `inner`, then `outer`.
inline Vec4 combineTurns(Vec4 outer, Vec4 inner) {
  const Vec3 a(outer), b(inner);
  return {outer.w * b + inner.w * a + glm::cross(a, b), outer.w * inner.w - glm::dot(a, b)};
}

inline Vec3 turned(Vec4 q, Vec3 p) { return p + 2.0 * glm::cross(Vec3(q), glm::cross(Vec3(q), p) + q.w * p); }

inline Vec3 unitAxis(int axis) { return {axis == 0, axis == 1, axis == 2}; }

/// The matrix of a unit quaternion.
inline glm::dmat3 matrixOf(Vec4 turn) {
  return {turned(turn, unitAxis(0)), turned(turn, unitAxis(1)), turned(turn, unitAxis(2))};
}

inline bool isParallel(Vec3 a, Vec3 b) {
  return glm::length(glm::cross(a, b)) < 1e-9 * glm::length(a) * glm::length(b);
}

/// The axis that a radial repeat turns about.
inline Vec3 radialAxis(int dimensions) { return unitAxis(dimensions == 2 ? 2 : 1); }

} // namespace sdfc
