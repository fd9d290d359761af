#include "compiler/analysis/boxes.hpp"

#include "compiler/scene/rotation.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace sdfc {
namespace {

bool isIdentity(const glm::dmat3& linear) { return linear == glm::dmat3(1); }

Box mappedBox(const Box& box, const glm::dmat3& linear) {
  if (isIdentity(linear)) return box;
  const glm::dmat3 rows = glm::transpose(linear);
  Box mapped;
  for (int i = 0; i < 3; ++i) {
    const Interval extent = extentAlong(box, rows[i]);
    mapped.low[i] = extent.low;
    mapped.high[i] = extent.high;
  }
  return mapped;
}

Box ballAround(const Box& box) { return Box::around(Vec3(glm::length(box.reach()))); }

Box turnedBy(const Box& box, Vec4 turn) { return mappedBox(box, matrixOf(turn)); }

} // namespace

Box OrientedBox::bounds() const { return box.empty() ? box : shiftedBox(mappedBox(box, linear), offsets); }

OrientedBox OrientedBox::before(const glm::dmat3& outer, const Box& moves) const {
  if (isIdentity(outer)) return {box, linear, shiftedBox(offsets, negatedBox(moves))};
  const glm::dmat3 inverse = glm::inverse(outer);
  return {box, inverse * linear, mappedBox(shiftedBox(offsets, negatedBox(moves)), inverse)};
}

OrientedBox OrientedBox::after(const glm::dmat3& outer, const Box& moves) const {
  return {box, outer * linear, shiftedBox(mappedBox(offsets, outer), moves)};
}

std::array<OrientedBox, 2> OrientedBox::halves() const {
  const Vec3 half = box.half();
  const int axis = half.x == maxOf(half) ? 0 : half.y == maxOf(half) ? 1 : 2;
  std::array both{*this, *this};
  both[0].box.high[axis] = both[1].box.low[axis] = box.centre()[axis];
  return both;
}

double reachFrom(const Box& box, int axis) {
  Vec3 reach = box.reach();
  if (axis != noAxis) reach[axis] = 0;
  return glm::length(reach);
}

Interval extentAlong(const Box& box, Vec3 direction) {
  // A quarter turn leaves rounding dust, which would spread an infinite side to every axis.
  const double dust = 1e-12 * maxOf(glm::abs(direction));
  Interval sum;
  for (int i = 0; i < 3; ++i) {
    if (!(std::abs(direction[i]) > dust)) continue;
    const double a = box.low[i] * direction[i], b = box.high[i] * direction[i];
    sum = sum + Interval{std::min(a, b), std::max(a, b)};
  }
  return sum;
}

glm::dmat3 reflectionIn(Vec3 normal) { return glm::dmat3(1) - 2.0 * glm::outerProduct(normal, normal); }

Box shiftedBox(const Box& box, const Box& offsets) {
  return box.empty() ? box : Box{box.low + offsets.low, box.high + offsets.high};
}

Box negatedBox(const Box& box) { return {-box.high, -box.low}; }

Box scaledBox(const Box& box, const Range& factors) {
  if (box.empty()) return box;
  Range range(box);
  for (int i = 0; i < 3; ++i) range.parts[i] = range.parts[i] * factors[i];
  return range.box();
}

Box turnedBox(const Box& box, const Range& quaternion) {
  if (box.empty()) return box;
  return quaternion.single() ? turnedBy(box, quaternion.ends().low) : ballAround(box);
}

Box sweptBox(const Box& box, const Range& axis, Interval angles) {
  if (box.empty()) return box;
  if (!axis.single()) return ballAround(box);
  const Vec3 about = axis.box().low;
  if (angles.single()) return turnedBy(box, turnAbout(about, angles.low));

  constexpr double wholeTurn = 2 * std::numbers::pi;
  constexpr int stops = 24;
  if (!(angles.high - angles.low < wholeTurn)) angles = {0, wholeTurn};
  const double stride = (angles.high - angles.low) / stops;
  Box swept;
  for (int i = 0; i <= stops; ++i)
    swept = hull(swept, turnedBy(box, turnAbout(about, angles.low + i * stride)));

  // Between two stops a corner's arc bulges past its chord.
  const Vec3 reach = box.reach();
  double radius = 0;
  for (int i = 0; i < 3; ++i) radius = std::hypot(radius, std::abs(about[i]) < 1 ? reach[i] : 0);
  Vec3 bulge;
  for (int i = 0; i < 3; ++i)
    bulge[i] =
        times(times(radius, 1 - std::cos(stride / 2)), std::sqrt(std::max(0.0, 1 - about[i] * about[i])));
  return swept.grown(bulge);
}

Box reflectedBox(const Box& box, const Range& normal) {
  if (box.empty()) return box;
  if (!normal.single()) return ballAround(box);
  return mappedBox(box, reflectionIn(normal.box().low));
}

Box flatBox(Box box) {
  if (!box.empty()) box.low.z = box.high.z = 0;
  return box;
}

double meanArea(const Box& box) {
  const Vec3 half = box.half();
  return box.empty() ? 0 : 2 * glm::dot(half, Vec3(half.y, half.z, half.x));
}

double finiteSize(const Box& box) {
  double size = 0;
  for (int i = 0; i < 3; ++i)
    if (box.half()[i] < infinity) size = std::max(size, box.half()[i]);
  return size;
}

Box finitePart(const Box& box, double reach) {
  Box part = box;
  for (int i = 0; i < 3; ++i) {
    if (std::isinf(box.low[i])) part.low[i] = std::min(box.high[i], 0.0) - reach;
    if (std::isinf(box.high[i])) part.high[i] = std::max(box.low[i], 0.0) + reach;
  }
  return part;
}

double growthBetween(const Box& atZero, const Box& atLevel, double level) {
  double growth = 0;
  for (int i = 0; i < 3; ++i)
    growth = std::fmax(growth,
                       std::fmax(atZero.low[i] - atLevel.low[i], atLevel.high[i] - atZero.high[i]) / level);
  return growth;
}

} // namespace sdfc
