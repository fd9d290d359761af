#include "compiler/analysis/boxes.hpp"

#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

template <class LinearMap>
Box mappedBox(const Box& box, const LinearMap& map) {
  const Range from(box);
  Range to(Box::around(Vec3(0)));
  for (int column = 0; column < 3; ++column) {
    const Vec3 image = map(unitAxis(column));
    // A quarter turn leaves rounding dust, which would spread an infinite side to every axis.
    for (int row = 0; row < 3; ++row)
      if (std::abs(image[row]) > 1e-12)
        to.parts[row] = to.parts[row] + from[column] * Interval::at(image[row]);
  }
  return to.box();
}

Box ballAround(const Box& box) { return Box::around(Vec3(glm::length(box.reach()))); }

Box turnedBy(const Box& box, Vec4 turn) {
  return mappedBox(box, [&](Vec3 p) { return turned(turn, p); });
}

} // namespace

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
  const Vec3 n = normal.box().low;
  return mappedBox(box, [&](Vec3 p) { return p - 2 * glm::dot(p, n) * n; });
}

Box flatBox(Box box) {
  if (!box.empty()) box.low.z = box.high.z = 0;
  return box;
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

} // namespace sdfc
