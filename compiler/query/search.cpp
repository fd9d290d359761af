#include "compiler/query/search.hpp"

#include <algorithm>
#include <queue>
#include <vector>

namespace sdfc {
namespace {

struct Cell {
  Vec3 centre, half;
  double gap = 0;

  bool operator<(const Cell& other) const { return gap > other.gap; }
};

class Search {
public:
  Search(const FieldFrom& seen, Steepness ofField, double empty, double most, std::optional<Foot>& nearest)
      : field(seen), steepness(ofField), least(empty), reach(most), found(nearest) {
    if (found) note(*found);
  }

  void through(const Box& region) {
    constexpr int mostCells = 200'000;
    const double radius = std::min(reach, 1e6 * field.unit + glm::length(field.eye));
    const Box first = overlap(region, {field.eye - radius, field.eye + radius});
    if (first.empty()) return;
    const double size = maxOf(region.high - region.low) / 2;
    split({first.centre(), first.half()});
    for (int i = 0; i < mostCells && !cells.empty() && mayImprove(cells.top().gap); ++i) {
      const Cell cell = cells.top();
      cells.pop();
      const double value = field.at(cell.centre), cellRadius = glm::length(cell.half);
      if (value > 0 && steepness.clearance(value) > cellRadius) continue;
      const double scale = std::min({reach, size, std::max(cell.gap, 1e-3 * field.unit) + 4 * cellRadius});
      if (cellRadius < 0.25 * scale)
        look(cell.centre, value, cellRadius);
      else
        split(cell);
    }
  }

private:
  bool mayImprove(double gap) const { return std::max(gap, least) + field.tolerance() < (1 - 1e-5) * reach; }

  void note(const Foot& foot) {
    visited.push_back(foot.point);
    if (foot.distance > reach) return;
    reach = foot.distance;
    found = foot;
  }

  void split(const Cell& cell) {
    const Vec3 shift = cell.half * glm::step(Vec3(0.6 * maxOf(cell.half)), cell.half) / 2.0,
               half = cell.half - shift;
    for (int corner = 0; corner < 8; ++corner) {
      Vec3 centre = cell.centre;
      bool isRepeat = false;
      for (int axis = 0; axis < 3; ++axis) {
        centre[axis] += corner >> axis & 1 ? shift[axis] : -shift[axis];
        isRepeat |= corner >> axis & 1 && shift[axis] == 0;
      }
      const Vec3 offset = glm::abs(centre - field.eye);
      const double gap = glm::length(glm::max(offset - half, 0.0));
      if (!isRepeat && mayImprove(gap) && glm::length(offset + half) > least) cells.push({centre, half, gap});
    }
  }

  /// Descends from a small cell, unless its surface is plainly farther off, or has been seen.
  void look(Vec3 p, double value, double radius) {
    const double depth = reach - glm::distance(p, field.eye);
    const auto isSeen = [&](Vec3 place, double within) {
      return std::ranges::any_of(visited, [&](Vec3 other) { return glm::distance(other, place) < within; });
    };
    if (isSeen(p, 2 * radius) && (value > 0 ? steepness.clearance(value) : value) >= depth) return;
    const Vec3 gradient = field.gradientAt(p, value),
               landing = p - value / glm::dot(gradient, gradient) * gradient;
    const double excess = glm::distance(landing, field.eye) - reach;
    if (!(excess < radius / 2) || isSeen(landing, excess > 0 ? radius : radius / 8)) return;
    visited.push_back(landing);
    if (const std::optional<Foot> foot = descend(field, landing, least)) note(*foot);
  }

  const FieldFrom& field;
  Steepness steepness;
  double least, reach;
  std::optional<Foot>& found;
  std::priority_queue<Cell> cells;
  std::vector<Vec3> visited;
};

} // namespace

void searchNearer(const FieldFrom& field, Steepness steepness, const Box& region, double least, double most,
                  std::optional<Foot>& found) {
  if (found && found->distance > most) found.reset();
  if (found && (1 - 1e-5) * found->distance <= least + field.tolerance()) return;
  Search(field, steepness, least, most, found).through(region);
}

} // namespace sdfc
