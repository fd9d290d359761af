#include "compiler/plan/moving_rows.hpp"

#include "compiler/plan/planner.hpp"

namespace sdfc {

bool canPrune(Planner& planner, const std::vector<ShapeId>& rows, bool forced) {
  // Fewer rows are not worth two buffers, and a list's entry has 15 bits.
  const std::size_t fewest = forced ? 2 : 48, most = (1 << 15) - 1;
  return rows.size() >= fewest && rows.size() <= most && std::ranges::none_of(rows, [&](ShapeId row) {
           const Shape& shape = planner.graph[row];
           return shape.dimensions != 3 || shape.primitives >= static_cast<double>(fewest) ||
                  planner.slopes.mayBeSteep(row);
         });
}

bool anyMoves(const Graph& graph, const std::vector<ShapeId>& rows) {
  constexpr std::uint32_t moving = reads::time | reads::input;
  return std::ranges::any_of(
      rows, [&](ShapeId row) { return graph[row].reads & moving && fieldReads(graph, row) & moving; });
}

std::vector<ShapeId> takeOutliers(Bounds& bounds, std::vector<ShapeId>& rows) {
  constexpr std::size_t few = 8;
  if (rows.size() < 4 * few) return {};
  // The box that holds all but a few on each side.
  const std::vector<Box> boxes = boxesOf(bounds, rows, 0);
  Box most;
  std::vector<double> lows(rows.size()), highs(rows.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(boxes, lows.begin(), [&](const Box& box) { return box.low[axis]; });
    std::ranges::transform(boxes, highs.begin(), [&](const Box& box) { return box.high[axis]; });
    std::ranges::nth_element(lows, lows.begin() + few);
    std::ranges::nth_element(highs, highs.begin() + few, std::greater{});
    most.low[axis] = lows[few];
    most.high[axis] = highs[few];
  }
  const auto isFar = [&](ShapeId row) {
    const Box box = bounds.of(row);
    return maxOf(glm::max(most.low - box.low, box.high - most.high)) > maxOf(most.half());
  };
  std::vector<ShapeId> far;
  std::ranges::copy_if(rows, std::back_inserter(far), isFar);
  std::erase_if(rows, isFar);
  return far;
}

} // namespace sdfc
