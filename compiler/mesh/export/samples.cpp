#include "compiler/mesh/export/samples.hpp"

#include "compiler/analysis/slopes.hpp"
#include "compiler/mesh/export/pruner.hpp"
#include "compiler/mesh/parallel.hpp"

#include <bit>

namespace sdfc {

/// Splits the grid as an octree, dropping the shapes that are too far from each part and the parts that are
/// too far from the surface.
class Samples::Survey {
public:
  Survey(Samples& result, const Instant& instant)
      : samples(result), graph(result.scene.graph), pruner(result.scene, instant), slopes(pruner.bounds),
        steepness(slopes.mayBeSteep(result.scene.root) ? 8 : 1.01) {}

  void visit(Int3 first, int blocksAcross, ShapeId outer) {
    if (!samples.grid.holds(first)) return;
    // With a cell to spare all round, as a cell's vertex may lie outside it.
    const Box box =
        Box{samples.position(first * side), samples.position((first + blocksAcross) * side)}.grown(
            samples.cell);
    const double radius = glm::length(box.half()), level = steepness * radius;
    const ShapeId shape = pruner.pruned(outer, level, box);
    if (graph[shape].is(ops::empty)) return;

    const double field = samples.evaluators[0].field(shape, box.centre());
    const double change = radius * (slopes.mayBeSteep(shape) ? slopes.of(shape, level, box).value : 1);
    if (std::min(std::abs(field), level) > change && (field > 0 || minOf(first) > 0)) {
      const Lattice part{glm::min(Int3(blocksAcross), samples.grid.size - first)};
      for (std::size_t i = 0; field < 0 && i < part.count(); ++i)
        samples.states[samples.grid.indexOf(first + part.pointAt(i))] = inside;
    } else if (blocksAcross > 1) {
      for (int corner = 0; corner < 8; ++corner)
        visit(first + cornerOffset(corner) * (blocksAcross / 2), blocksAcross / 2, shape);
    } else {
      samples.states[samples.grid.indexOf(first)] = static_cast<std::int32_t>(samples.blocks.size());
      samples.blocks.push_back(
          {first * side, pruner.pruned(shape, steepness * samples.cell, box), std::vector<float>(blockSize)});
    }
  }

private:
  Samples& samples;
  Graph& graph;
  Pruner pruner;
  Slopes slopes;
  /// The steepest field whose empty parts can be told from one sample.
  double steepness;
};

Samples::Samples(Scene& sampled, const Instant& instant, const Box& box, double cellSize,
                 const Progress& progress)
    : cell(cellSize), scene(sampled), report(progress) {
  // Off every round number, so that no lattice point lies on a face that two parts share, where the field is
  // zero.
  origin = box.low - cell * Vec3(1.41421356, 1.57721566, 1.61803399);
  grid.size = Int3((box.high - origin) / cell + 2.0) / side + 1;
  states.assign(grid.count(), outside);
  while (evaluators.size() < workerCount()) evaluators.emplace_back(scene, instant);
  Survey(*this, instant)
      .visit(Int3(0), static_cast<int>(std::bit_ceil(static_cast<unsigned>(maxOf(grid.size)))), scene.root);

  forEachBlock("sampling the field", [&](std::size_t index, FieldEvaluator& evaluator) {
    Block& block = blocks[index];
    const Lattice local{Int3(side)};
    std::vector<Vec3> points(blockSize);
    for (std::size_t i = 0; i < blockSize; ++i) points[i] = position(block.first + local.pointAt(i));
    const std::vector<double> fields = evaluator.fields(block.shape, points);
    for (std::size_t i = 0; i < blockSize; ++i) {
      const bool isOnRim = minOf(block.first + local.pointAt(i)) == 0;
      // In cells, which fit a float at any scale. Where a formula is undefined, there is nothing.
      block.values[i] = static_cast<float>(
          std::isnan(fields[i]) || (isOnRim && fields[i] < 0) ? infinity : fields[i] / cell);
    }
  });
  addBorderBlocks();
}

float Samples::valueAt(Int3 point) const {
  const std::int32_t state = grid.holds(point / side) ? states[grid.indexOf(point / side)] : outside;
  if (state >= 0) return blocks[state].values[Lattice{Int3(side)}.indexOf(point % side)];
  return static_cast<float>(state == inside ? -infinity : infinity);
}

// A skipped block meets a change of sign only if a user's `slope=` was too low. The surface is closed even
// then.
void Samples::addBorderBlocks() {
  for (std::size_t index = 0; index < states.size(); ++index) {
    if (states[index] >= 0) continue;
    const Int3 first = grid.pointAt(index) * side;
    const float own = valueAt(first);
    bool meetsChange = false;
    for (int corner = 1; corner < 8; ++corner) {
      const Int3 offset = cornerOffset(corner), next = first / side + offset;
      const bool isSampled = grid.holds(next) && states[grid.indexOf(next)] >= 0;
      const Lattice shared{isSampled ? side - offset * (side - 1) : Int3(1)};
      for (std::size_t i = 0; i < shared.count(); ++i)
        meetsChange |= (valueAt(next * side + shared.pointAt(i)) < 0) != (own < 0);
    }
    if (!meetsChange) continue;
    states[index] = static_cast<std::int32_t>(blocks.size());
    blocks.push_back({first, scene.root, std::vector<float>(blockSize, own)});
  }
}

void Samples::forEachBlock(std::string_view task,
                           const std::function<void(std::size_t, FieldEvaluator&)>& work) {
  inParallel(
      blocks.size(), [&](std::size_t block, std::size_t worker) { work(block, evaluators[worker]); }, report,
      task, scene.graph[scene.root].depth + std::min<std::size_t>(scene.graph.exprCount(), 100'000));
}

} // namespace sdfc
