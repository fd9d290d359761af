#include "compiler/mesh/export/pruner.hpp"

#include "compiler/mesh/lattice.hpp"
#include "compiler/scene/replacer.hpp"
#include "compiler/scene/rotation.hpp"

#include <algorithm>
#include <numbers>

namespace sdfc {
namespace {

constexpr double mostGridCopies = 27, mostRadialCopies = 512;

/// Drops the side of each `if` and `morph` that has no part in the shape, since its bounds would count.
ShapeId withoutUnchosen(Graph& graph, ShapeId id, ExprEvaluator& value,
                        std::unordered_map<ShapeId, ShapeId>& known) {
  if (graph[id].children.empty()) return id;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  Shape shape = graph[id];
  const std::vector<ShapeId> before = shape.children;
  for (ShapeId& child : shape.children) child = withoutUnchosen(graph, child, value, known);
  if ((shape.is(ops::choice) || shape.is(ops::morph)) && graph[shape.args[0]].reads == 0) {
    const double number = value(shape.args[0]).x;
    if (shape.is(ops::choice)) return known[id] = shape.children[number != 0 ? 0 : 1];
    // A morph of a shape with itself has the right bounds already.
    if ((number <= 0 || number >= 1) && before[0] != before[1])
      return known[id] = shape.children[number <= 0 ? 0 : 1];
  }
  return known[id] = shape.children == before ? id : graph.add(std::move(shape));
}

} // namespace

void freeze(Scene& scene, const Instant& instant) {
  Graph& graph = scene.graph;
  ExprEvaluator value(scene, instant);
  const auto constantFor = [&](ExprId id) {
    return graph[id].boolean ? graph.boolean(value(id).x != 0)
                             : graph.constant(Numbers{value(id), graph[id].width});
  };
  scene.root = Replacer(graph, reads::time | reads::input | reads::param, constantFor)(scene.root);
  std::unordered_map<ShapeId, ShapeId> known;
  scene.root = withoutUnchosen(graph, scene.root, value, known);
}

bool Pruner::holdsRepeat(ShapeId id) {
  if (const auto known = knownRepeats.find(id); known != knownRepeats.end()) return known->second;
  const bool holds = isRepeat(graph[id]) || std::ranges::any_of(graph[id].children, [&](ShapeId child) {
                       return holdsRepeat(child);
                     });
  return knownRepeats[id] = holds;
}

ShapeId Pruner::pruned(ShapeId id, double level, const Box& box) {
  if (overlap(bounds.of(id, level), box).empty()) return graph.empty();
  const Shape& shape = graph[id];
  if (shape.is(ops::choice)) return pruned(shape.children[value(shape.args[0]).x != 0 ? 0 : 1], level, box);
  if (isRepeat(shape)) {
    const ShapeId copies = unrolled(id, level, box);
    return copies == id ? id : pruned(copies, level, box);
  }
  if (shape.is(ops::morph) || (shape.primitives <= 1 && !holdsRepeat(id))) return id;
  // Few distinct levels keep the memo of bounds small.
  const double operandLevel = std::exp2(std::ceil(8 * std::log2(bounds.operandLevel(id, level))) / 8);
  const Box inner = bounds.inward(shape, box);
  Shape kept = shape;
  for (ShapeId& child : kept.children) child = pruned(child, operandLevel, inner);
  return graph.add(std::move(kept));
}

ShapeId Pruner::copyAt(const Shape& repeat, Vec3 cell) {
  if (repeat.level < 0) return repeat.child();
  return Replacer(graph, reads::cell(repeat.level),
                  [&](ExprId) { return graph.constant(cell); })(repeat.child());
}

ShapeId Pruner::unrolled(ShapeId id, double level, const Box& box) {
  const Shape& repeat = graph[id];
  Shape all{.op = &ops::unite};
  if (repeat.is(ops::repeatRadial)) {
    const double count = std::max(std::floor(value(repeat.args[0]).x), 1.0);
    if (!(count <= mostRadialCopies)) return id;
    const ExprId axis = graph.constant(radialAxis(repeat.dimensions));
    for (int i = 0; i < count; ++i)
      all.children.push_back(graph.wrap(ops::rotate, copyAt(repeat, {i, 0, 0}),
                                        {axis, graph.constant(2 * std::numbers::pi * i / count)}));
    return graph.add(std::move(all));
  }

  const Box reach = [&] {
    const ExprRanges::CellScope cells(bounds.ranges, repeat);
    return bounds.of(repeat.child(), level);
  }();
  const Vec3 spacing = value(repeat.args[0]), counts = glm::max(glm::floor(Vec3(value(repeat.args[1]))), 1.0);
  Vec3 start(0), from(0), to(0);
  for (int i = 0; i < 3; ++i) {
    if (spacing[i] == 0) continue;
    const bool endless = counts[i] == infinity;
    start[i] = endless ? 0 : -(counts[i] - 1) / 2 * spacing[i];
    const auto [low, high] = std::minmax({(box.low[i] - reach.high[i] - start[i]) / spacing[i],
                                          (box.high[i] - reach.low[i] - start[i]) / spacing[i]});
    from[i] = std::max(std::ceil(low), endless ? -infinity : 0);
    to[i] = std::min(std::floor(high), counts[i] - 1);
  }
  const Vec3 size = glm::max(to - from + 1.0, 0.0);
  if (minOf(size) == 0) return graph.empty();
  if (!(size.x * size.y * size.z <= mostGridCopies)) return id;
  const Lattice cells{Int3(size)};
  for (std::size_t i = 0; i < cells.count(); ++i) {
    const Vec3 cell = from + Vec3(cells.pointAt(i));
    all.children.push_back(
        graph.wrap(ops::translate, copyAt(repeat, cell), {graph.constant(start + cell * spacing)}));
  }
  return graph.add(std::move(all));
}

} // namespace sdfc
