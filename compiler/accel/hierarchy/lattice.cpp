#include "compiler/accel/hierarchy/lattice.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sdfc {
namespace {

/// Ties go to the ground's axes.
constexpr std::array axes{0, 2, 1};

/// The cells of one size are halves of those of twice the size. The origin, where scenes are centred and
/// round numbers are, lies a third of the way into a cell of every size.
double cellOf(double x, int exponent) {
  return std::floor(std::ldexp(x, -exponent) + (exponent % 2 == 0 ? 1.0 : 2.0) / 3);
}

int exponentAbove(double length) { return static_cast<int>(std::ceil(std::log2(std::max(length, 1e-30)))); }

} // namespace

Box centresOf(std::span<const std::size_t> members, const std::vector<Box>& boxes) {
  Box centres;
  for (const std::size_t i : members) centres = hull(centres, {boxes[i].centre(), boxes[i].centre()});
  return centres;
}

std::size_t splitByLattice(std::span<std::size_t> members, const std::vector<Box>& boxes) {
  const Box centres = centresOf(members, boxes);
  const double side = 2 * maxOf(centres.half());
  for (int exponent = exponentAbove(side), finest = exponent - 2; side > 0 && exponent >= finest; --exponent)
    for (const int axis : axes) {
      const double first = cellOf(centres.low[axis], exponent);
      // A plane through a thin layer would part nothing.
      if (first == cellOf(centres.high[axis], exponent) || 8 * centres.half()[axis] < side) continue;
      const auto rest = std::stable_partition(members.begin(), members.end(), [&](std::size_t i) {
        return cellOf(boxes[i].centre()[axis], exponent) == first;
      });
      return static_cast<std::size_t>(rest - members.begin());
    }
  return members.size() / 2;
}

int placeOn(int count, Vec3 point, const Box& frame) {
  const int exponent = exponentAbove(std::min(maxOf(frame.half()), 1e30) / 1.5);
  const double mixed =
      cellOf(point.x, exponent) + 3 * cellOf(point.z, exponent) + 9 * cellOf(point.y, exponent);
  return static_cast<int>(std::clamp(glm::mod(mixed, 1.0 * count), 0.0, count - 1.0));
}

LatticeRegions regionsOf(std::span<const std::size_t> members, const std::vector<Box>& boxes) {
  const Vec3 sides = 2.0 * centresOf(members, boxes).half();
  std::array widest = axes;
  std::ranges::stable_sort(widest, std::greater{}, [&](int axis) { return exponentAbove(sides[axis]); });
  // Four cells a side are enough for a square of three, and sixteen for a row of twelve.
  const bool isRow = sides[widest[1]] < sides[widest[0]] / 8;
  const int exponent = exponentAbove(maxOf(sides) / (isRow ? 12 : 3)), across = isRow ? latticeRegions : 4;
  if (!isRow && widest[0] > widest[1]) std::swap(widest[0], widest[1]);
  const double size = std::ldexp(1.0, exponent);

  LatticeRegions regions{.cell = Box::around(Vec3(size / 2))};
  for (const std::size_t i : members) {
    const auto along = [&](int axis) {
      return static_cast<int>(
          glm::mod(cellOf(boxes[i].centre()[axis], exponent) + 0.5 * across, 1.0 * across));
    };
    const bool isLarge = std::max(boxes[i].half()[widest[0]], isRow ? 0 : boxes[i].half()[widest[1]]) > size;
    (isLarge ? regions.large : regions.members[along(widest[0]) + (isRow ? 0 : across * along(widest[1]))])
        .push_back(i);
  }
  return regions;
}

} // namespace sdfc
