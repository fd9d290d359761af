#pragma once
// A scene's field on a lattice, sampled only in the blocks that its surface may touch.

#include "compiler/cpu/field.hpp"
#include "compiler/mesh/lattice.hpp"
#include "compiler/mesh/triangles.hpp"

#include <deque>

namespace sdfc {

class Samples {
public:
  static constexpr int side = 8, blockSize = side * side * side;

  struct Block {
    Int3 first;
    /// The part of the scene that matters in and around the block.
    ShapeId shape;
    std::vector<float> values;
  };

  /// The lattice reaches a little beyond `box`, and its rim counts as outside. The scene gains the blocks'
  /// shapes.
  Samples(Scene& sampled, const Instant& instant, const Box& box, double cellSize, const Progress& progress);

  Vec3 position(Vec3 place) const { return origin + place * cell; }
  Int3 pointsAcross() const { return grid.size * side; }
  /// Infinite, with the right sign, where it was not sampled.
  float valueAt(Int3 point) const;
  /// The same, and quicker, for a point that is counted from a block's first and is likely to lie in it.
  float valueAt(const Block& block, Int3 at) const {
    return static_cast<unsigned>(at.x | at.y | at.z) < side ? block.values[(at.z * side + at.y) * side + at.x]
                                                            : valueAt(block.first + at);
  }
  /// The place in `blocks` of the block that holds the point, which must be next to a change of sign.
  std::size_t blockOf(Int3 point) const { return states[grid.indexOf(point / side)]; }
  /// The same for any place. It is past the end if no block holds that.
  std::size_t blockAt(Vec3 place) const {
    const Int3 point = glm::floor((place - origin) / cell);
    return minOf(point) >= 0 && grid.holds(point / side) ? blockOf(point) : blocks.size();
  }

  /// Calls `work` for each block on all cores, with an evaluator that is the thread's own.
  void forEachBlock(std::string_view task,
                    const std::function<void(std::size_t block, FieldEvaluator&)>& work);

  const double cell;
  /// Every block that holds the low end of an edge, or the low corner of a cell, in which the sign changes.
  std::vector<Block> blocks;

private:
  static constexpr std::int32_t outside = -1, inside = -2;
  class Survey;
  void addBorderBlocks();

  Scene& scene;
  const Progress& report;
  Vec3 origin;
  Lattice grid;
  /// For each block of the grid: its place in `blocks`, or which side it is on.
  std::vector<std::int32_t> states;
  std::deque<FieldEvaluator> evaluators;
};

} // namespace sdfc
