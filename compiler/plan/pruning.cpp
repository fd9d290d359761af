#include "compiler/plan/pruning.hpp"

#include "compiler/plan/planner.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/sampling.hpp"

namespace sdfc {

PruningLevels pruningLevels(const Group& group) {
  const double level = group.demand.level;
  if (!isBlend(group.shape)) return {level, 0, 0};
  const double width = group.planner.bounds.blendWidth(group.shape),
               depth = group.planner.bounds.blendDepth(group.shape);
  // Where a blend is deepest, the band's outer edge gives up the faint pull of far rows. The surface stays
  // exact.
  const double relief =
      depth > 0 ? std::min({depth, group.planner.plan.look.band, level - depth - width, width}) : 0;
  return {level - relief, width, depth};
}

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
  constexpr std::uint32_t moving = reads::time | reads::mouse;
  return std::ranges::any_of(
      rows, [&](ShapeId row) { return graph[row].reads & moving && fieldReads(graph, row) & moving; });
}

Blocks blocksOver(const Box& box, double side, int most) {
  const Vec3 size = 2.0 * box.half();
  Blocks blocks{.side = std::max(side, maxOf(size) / most) / 1.02};
  do {
    blocks.side = significant(1.02 * blocks.side, 4);
    blocks.counts = glm::max(glm::ceil(size / blocks.side), 1.0);
  } while (blocks.counts.x * blocks.counts.y * blocks.counts.z > most);
  blocks.low = box.centre() - blocks.counts * blocks.side / 2.0;
  return blocks;
}

} // namespace sdfc
