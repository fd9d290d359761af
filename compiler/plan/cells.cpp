// The planner's choice of a repeat whose cells rays walk.
#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/layers.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/window.hpp"

namespace sdfc {
namespace {

/// A walk pays over this many copies, if each spans at most this many cells and a ray crosses no more than
/// those.
constexpr double fewestCopies = 40, widestCopy = 2, longestWalk = 2000;

/// A shape under its paints and shifts.
struct Shifted {
  ShapeId shape;
  std::vector<ExprId> offsets;
};

Shifted unshifted(const Graph& graph, ShapeId id) {
  Shifted found{id};
  while (isPaint(graph[found.shape]) || graph[found.shape].is(ops::translate)) {
    const Shape& shape = graph[found.shape];
    if (shape.is(ops::translate)) found.offsets.push_back(shape.args[0]);
    found.shape = shape.child();
  }
  return found;
}

/// The offsets as moves, coarse before fine. A height read from a terrain is costly, and most rays never need
/// it.
std::vector<CellWalk::Move> movesOf(Graph& graph, ExprRanges& ranges, const std::vector<ExprId>& offsets,
                                    const Box& copy) {
  constexpr double costly = 180;
  const ExprId zero = graph.constant(0);
  std::array<std::vector<Layer>, 3> layers;
  std::size_t count = 1;
  for (int i = 0; i < 3; ++i) {
    ExprId sum = zero;
    for (const ExprId offset : offsets) {
      const Expr& vector = graph[offset];
      const bool isSpelled = vector.op == Op::Vector && vector.args.size() == 3;
      sum = graph.apply(Op::Add, {sum, isSpelled ? vector.args[i] : graph.component(offset, i)});
    }
    layers.at(i) =
        cost::ofFormula(graph, sum) > costly ? layersOf(graph, ranges, sum) : std::vector{Layer{sum}};
    count = std::max(count, layers.at(i).size());
  }
  std::vector<CellWalk::Move> moves;
  for (std::size_t at = 0; at < count; ++at) {
    std::vector<ExprId> parts(3, zero);
    Box box = copy;
    for (int i = 0; i < 3; ++i) {
      if (at >= layers.at(i).size()) continue;
      const Layer& layer = layers.at(i)[at];
      parts[i] = layer.value;
      box.low[i] += layer.rest.low;
      box.high[i] += layer.rest.high;
    }
    moves.push_back({graph.vector(std::move(parts), 3), roundedOutward(box)});
  }
  return moves;
}

} // namespace

bool Planner::takeCells(ShapeId member, const Request& top) {
  const Shifted grid = unshifted(graph, member);
  const Shape& repeat = graph[grid.shape];
  if (!options.form.empty() || !repeat.is(ops::repeat) || !graph.isConstant(repeat.args[0]) ||
      !graph.isConstant(repeat.args[1]))
    return false;

  CellWalk walk{.cellLevel = repeat.level};
  Vec3 first(0);
  double copies = 1;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(graph, repeat, i)) continue;
    walk.axes.push_back(i);
    walk.spacing[i] = graph[repeat.args[0]].value[i];
    walk.last[i] = std::max(std::floor(graph[repeat.args[1]].value[i]), 1.0) - 1;
    if (walk.last[i] < infinity) first[i] = -walk.last[i] / 2 * walk.spacing[i];
    copies *= walk.last[i] + 1;
  }
  if (walk.axes.size() < 2 || copies < fewestCopies) return false;

  const bool isNearestEnough =
      !(fieldReads(graph, repeat.child()) & reads::anyCell) &&
      planNeighbourhood(bounds, &nearestCopies, grid.shape, top.level, top.band).visit !=
          Neighbourhood::Visit::Near;
  const Shifted copy = unshifted(graph, repeat.child());
  {
    const ExprRanges::CellScope cells(bounds.ranges, repeat);
    const LevelSetBox levelSet =
        levelSetBoxOf([&](double level) { return bounds.of(copy.shape, level); }, top.level);
    if (levelSet.level > 0 || !levelSet.box.finite()) return false;
    walk.growth = roundedUp(levelSet.growth);
    walk.moves = movesOf(graph, bounds.ranges, copy.offsets, levelSet.box);
    walk.inCell = roundedOutward(shiftedBox(walk.moves[0].box, bounds.ranges.of(walk.moves[0].offset).box()));

    // Marching is as quick where copies are alike and one mostly decides, if that is cheap or fills its cell.
    double filled = 1;
    for (const int i : walk.axes) {
      const double spans = (walk.inCell.high[i] - walk.inCell.low[i] + top.level) / walk.spacing[i];
      if (!(spans < widestCopy + 1) || std::min(plan.look.far / walk.spacing[i], walk.last[i]) > longestWalk)
        return false;
      filled *= 2 * levelSet.box.half()[i] / walk.spacing[i];
    }
    if (isNearestEnough && (flatCost(copy.shape) < cost::worthBounding || filled > 0.3)) return false;
    walk.copy = planShape(copy.shape,
                          {.level = top.level, .band = top.band, .exposed = true, .exact = holdsLid(member)});
  }

  walk.origin = graph.constant(first);
  for (const ExprId offset : grid.offsets) walk.origin = graph.apply(Op::Add, {walk.origin, offset});
  const Vec3 far = walk.last * walk.spacing;
  walk.all =
      roundedOutward(shiftedBox(walk.inCell, {glm::mix(Vec3(0), Vec3(-infinity), glm::isinf(far)), far}));
  walk.whole = planShape(member, {.level = top.level, .band = top.band, .exposed = true});
  plan.cells = std::move(walk);
  return true;
}

} // namespace sdfc
