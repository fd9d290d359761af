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

  void through(const Box& region, bool isEndless) {
    constexpr int mostCells = 200'000;
    const double radius = std::min(reach, 1e6 * field.unit + glm::length(field.eye));
    const Box first = overlap(region, {field.eye - radius, field.eye + radius});
    if (first.empty()) return;
    cells.push({first.centre(), first.half(), first.distanceTo(field.eye)});
    for (int i = 0; i < mostCells && !cells.empty() && mayImprove(cells.top().gap); ++i) {
      const Cell cell = cells.top();
      cells.pop();
      const double value = field.at(cell.centre), cellRadius = glm::length(cell.half);
      if (value > 0 && steepness.clearance(value) > cellRadius) continue;
      const double size = std::max(field.unit, isEndless ? cell.gap / 4 : 0);
      const double scale = std::min({reach, size, std::max(cell.gap, 1e-3 * field.unit) + 6 * cellRadius});
      if (cellRadius < 0.15 * scale)
        look(cell.centre, value, cellRadius);
      else
        split(cell);
    }
  }

private:
  bool mayImprove(double gap) const { return std::max(gap, least) + field.tolerance() < (1 - 1e-5) * reach; }

  void note(const Foot& foot) {
    visited.push_back(foot);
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

  /// Descends from a small cell, unless its surface is plainly farther off, or slopes down to a known foot.
  void look(Vec3 p, double value, double radius) {
    const Vec3 gradient = field.gradientAt(p, value), normal = glm::normalize(gradient),
               landing = p - value / glm::length(gradient) * normal;
    const double excess = glm::distance(landing, field.eye) - reach;
    const auto leadsThere = [&](const Foot& seen) {
      return glm::distance(seen.point, landing) < (excess > 0 ? 2 * radius : radius / 8) &&
             glm::dot(seen.normal, normal) > 0.9;
    };
    if (!(excess < radius / 2) || std::ranges::any_of(visited, leadsThere)) return;
    visited.push_back({landing, normal});
    if (const std::optional<Foot> foot = descend(field, landing, least)) note(*foot);
  }

  const FieldFrom& field;
  Steepness steepness;
  double least, reach;
  std::optional<Foot>& found;
  std::priority_queue<Cell> cells;
  std::vector<Foot> visited;
};

} // namespace

bool isProved(const FieldFrom& field, const Foot& foot, double least) {
  return (1 - 1e-5) * foot.distance <= least + field.tolerance();
}

void searchNearer(const FieldFrom& field, Steepness steepness, const Box& region, bool isEndless,
                  double least, double most, std::optional<Foot>& found) {
  Search(field, steepness, least, most, found).through(region, isEndless);
}

} // namespace sdfc
