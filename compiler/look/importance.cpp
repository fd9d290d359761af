// The tree by which paths aim at a panorama. Each rectangle is picked in proportion to the root of its area
// times its sum of squares, which gives the least variance, and each split is the one that lowers that most.
#include "compiler/look/panorama.hpp"

#include <numbers>
#include <queue>

namespace sdfc {
namespace {

constexpr Int2 cells{512, 256};
constexpr std::size_t mostNodes = 511;

/// A summed-area table.
class Squares {
public:
  explicit Squares(const Bitmap& image) : sums((cells.x + 1) * (cells.y + 1)) {
    // As coarse as the level that paths read after a bounce.
    int level = 0;
    while (level + 1 < image.levelCount() && image.size(level + 1).y >= cells.y) ++level;
    std::vector<double> light(cells.x * cells.y);
    double mean = 1e-20;
    for (int y = 0; y < cells.y; ++y)
      for (int x = 0; x < cells.x; ++x) {
        const Vec3 color(image.at((Vec2(x, y) + 0.5) / Vec2(cells), Wrap::Panorama, level));
        mean += (light[y * cells.x + x] = std::max(color.x + color.y + color.z, 0.0)) / (cells.x * cells.y);
      }
    for (int y = 0; y < cells.y; ++y)
      for (int x = 0; x < cells.x; ++x) {
        // The filter spreads a sun into the cells round it.
        double own = std::max(light[y * cells.x + x], 0.02 * mean);
        for (int i = 0; i < 25; ++i) {
          const Int2 step(i % 5 - 2, i / 5 - 2);
          const double share = std::max(std::abs(step.x), std::abs(step.y)) < 2 ? 0.3 : 0.03;
          own = std::max(
              own,
              share *
                  light[std::clamp(y + step.y, 0, cells.y - 1) * cells.x + (x + step.x + cells.x) % cells.x]);
        }
        own *= std::sin(std::numbers::pi * (y + 0.5) / cells.y) / mean;
        sums[indexOf({x + 1, y + 1})] = own * own + at({x, y + 1}) + at({x + 1, y}) - at({x, y});
      }
  }

  double weightOf(Int2 low, Int2 high) const {
    const double sum = at(high) + at(low) - at({low.x, high.y}) - at({high.x, low.y});
    return std::sqrt(std::max(sum, 1e-12) * (high.x - low.x) * (high.y - low.y));
  }

private:
  static int indexOf(Int2 corner) { return corner.y * (cells.x + 1) + corner.x; }
  double at(Int2 corner) const { return sums[indexOf(corner)]; }

  std::vector<double> sums;
};

struct Rectangle {
  Int2 low, high;
  double weight = 0, gain = 0;
  int axis = 0, split = 0, firstChild = 0;

  Rectangle part(int side) const {
    Rectangle half{low, high};
    (side == 0 ? half.high : half.low)[axis] = split;
    return half;
  }
};

Rectangle withBestSplit(Rectangle best, const Squares& squares) {
  best.weight = squares.weightOf(best.low, best.high);
  Rectangle tried = best;
  for (tried.axis = 0; tried.axis < 2; ++tried.axis)
    for (tried.split = best.low[tried.axis] + 1; tried.split < best.high[tried.axis]; ++tried.split) {
      tried.gain = best.weight - squares.weightOf(tried.low, tried.part(0).high) -
                   squares.weightOf(tried.part(1).low, tried.high);
      if (tried.gain > best.gain) best = tried;
    }
  return best;
}

} // namespace

std::vector<std::uint32_t> importanceTreeOf(const Bitmap& image) {
  const Squares squares(image);
  std::vector nodes{withBestSplit({Int2(0), cells}, squares)};
  std::priority_queue<std::pair<double, std::size_t>> leaves;
  for (leaves.emplace(nodes[0].gain, 0); nodes.size() < mostNodes && leaves.top().first > 0;) {
    const std::size_t parent = leaves.top().second;
    leaves.pop();
    nodes[parent].firstChild = static_cast<int>(nodes.size());
    for (int side = 0; side < 2; ++side) {
      nodes.push_back(withBestSplit(nodes[parent].part(side), squares));
      leaves.emplace(nodes.back().gain, nodes.size() - 1);
    }
  }
  std::vector<std::uint32_t> words(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    Rectangle& node = nodes[i];
    if (node.firstChild == 0) continue;
    node.weight = nodes[node.firstChild].weight + nodes[node.firstChild + 1].weight;
    const auto share =
        static_cast<int>(std::clamp(4096 * nodes[node.firstChild].weight / node.weight + 0.5, 1.0, 4095.0));
    words[i] = node.firstChild << 22 | node.axis << 21 | (node.split << node.axis) << 12 | share;
  }
  return words;
}

} // namespace sdfc
