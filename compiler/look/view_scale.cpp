#include "compiler/look/view_scale.hpp"

#include "compiler/analysis/extents.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/rotation.hpp"

#include <set>

namespace sdfc {
namespace {

class PartCounter {
public:
  explicit PartCounter(Graph& shapes) : graph(shapes) {}

  /// A ring of cutters, as the flutes of a column, is one detail.
  ExprId count(ShapeId id, bool cuts) {
    const Shape& shape = graph[id];
    if (shape.children.empty()) return graph.constant(shape.primitives);
    if (const auto found = known.find({id, cuts}); found != known.end()) return found->second;
    double fixed = 0;
    ExprId all = graph.constant(0.0);
    for (std::size_t i = 0; i < shape.children.size(); ++i) {
      const ExprId own = count(shape.children[i], cuts || (i > 0 && isCut(shape)));
      if (graph.isConstant(own))
        fixed += graph[own].value.x;
      else
        all = graph.apply(Op::Add, {all, own});
    }
    all = graph.apply(Op::Add, {all, graph.constant(fixed)});
    const bool isRing = shape.is(ops::repeatRadial) && !cuts;
    const int axes = shape.is(ops::repeat) ? 3 : int(isRing);
    for (int axis = 0; axis < axes; ++axis) {
      const ExprId copies = graph.component(shape.args.back(), axis);
      if (graph[copies].reads & reads::anyCell) continue;
      all = graph.apply(Op::Multiply, {all, graph.isConstant(copies, infinity)
                                                ? graph.constant(cellsInView)
                                                : graph.apply(Op::Max, {copies, graph.constant(1.0)})});
    }
    return known[{id, cuts}] = all;
  }

private:
  Graph& graph;
  std::map<std::pair<ShapeId, bool>, ExprId> known;
};

struct Corners {
  ExprId low, high;
};

constexpr double mostFollowed = 64;

double movingPrimitives(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (fieldReads(graph, id) == 0) return 0;
  if (shape.primitives <= mostFollowed || shape.children.size() > 4 * mostFollowed) return shape.primitives;
  double count = 0;
  for (const ShapeId child : shape.children)
    if ((count += movingPrimitives(graph, child)) > mostFollowed) break;
  return count;
}

/// Of each crowd, only the members that can get farthest each way, and a few others.
ShapeId outriders(Bounds& bounds, Graph& graph, ShapeId id, int depth = 0) {
  constexpr std::size_t others = 6;
  constexpr int deepest = 12;
  const Shape& shape = graph[id];
  if (shape.primitives <= others || depth > deepest || fieldReads(graph, id) == 0) return id;
  std::vector<ShapeId> kept = shape.children;
  if (isUnion(shape) && kept.size() > 2 * others) {
    std::set<ShapeId> chosen;
    for (int i = 0; i < 6; ++i) {
      const Vec3 axis = unitAxis(i / 2) * (i % 2 == 0 ? -1.0 : 1.0);
      chosen.insert(std::ranges::max(kept, {}, [&](ShapeId member) {
        return bounds.of(member).empty() ? -infinity : extentAlong(bounds.of(member), axis).high;
      }));
    }
    for (std::size_t i = 0; i < others; ++i) chosen.insert(kept[(2 * i + 1) * kept.size() / (2 * others)]);
    kept.assign(chosen.begin(), chosen.end());
  }
  for (ShapeId& child : kept) child = outriders(bounds, graph, child, depth + 3 * int(kept.size() > 1));
  return graph.withChildren(id, std::move(kept));
}

/// The box around a finite shape in this frame, where that is a short formula.
std::optional<Corners> cornersNow(Bounds& bounds, Graph& graph, ShapeId all, const Box& still) {
  if (fieldReads(graph, all) == 0 || movingPrimitives(graph, all) > mostFollowed) return std::nullopt;
  Extents extents(graph, bounds);
  std::array<std::vector<ExprId>, 2> sides;
  for (int i = 0; i < 6; ++i) {
    const Vec3 axis = unitAxis(i / 2) * (i % 2 == 0 ? -1.0 : 1.0);
    std::optional<ExprId> reach = extents.of(all, {.axis = axis}, Box::everything(), graph.constant(0.0));
    if (!reach) return std::nullopt;
    if (!still.empty()) reach = graph.apply(Op::Max, {*reach, graph.constant(extentAlong(still, axis).high)});
    sides.at(i % 2).push_back(i % 2 == 0 ? graph.apply(Op::Negate, {*reach}) : *reach);
  }
  return Corners{graph.vector(sides[0], 3), graph.vector(sides[1], 3)};
}

/// At least as far from `centre` as the shapes are in this frame, by their boxes over ever longer times.
ExprId provedReach(Scene& scene, ShapeId shapes, Vec3 centre) {
  constexpr int spans = 10;
  Graph& graph = scene.graph;
  const auto reachWithin = [&](const Horizon& horizon) {
    const Box box = Bounds(scene, horizon).of(shapes);
    return box.empty() ? 0 : glm::length(glm::max(box.high - centre, centre - box.low));
  };
  if (const double always = reachWithin({}); always < infinity) return graph.constant(roundedUp(always));
  const ExprId time = graph.apply(Op::Max, {graph.variable(Op::Time, 1), graph.constant(1.0)});
  // The span that holds the time, each being four times as long as the last.
  std::vector<ExprId> choices{graph.apply(
      Op::Ceil, {graph.apply(Op::Multiply, {graph.apply(Op::Log2, {time}), graph.constant(0.5)})})};
  for (int i = 0; i < spans; ++i) {
    const double reach = reachWithin({.time = {0, std::exp2(2 * i)}});
    if (reach == infinity) break;
    choices.push_back(graph.constant(roundedUp(reach)));
  }
  return choices.size() > 1 ? graph.apply(Op::Pick, std::move(choices)) : graph.constant(0.0);
}

} // namespace

ExprId countParts(Graph& graph, ShapeId id) {
  return graph.apply(Op::Max, {PartCounter(graph).count(id, false), graph.constant(1.0)});
}

void followSubject(Scene& scene, const Subject& subject, const Look& look, ViewScale& view) {
  constexpr double mostChange = 1.5;
  Graph& graph = scene.graph;
  Corners box{graph.constant(roundedOutward(subject.box).low),
              graph.constant(roundedOutward(subject.box).high)};
  bool isWhole = subject.isWhole;
  Bounds bounds(scene, {});
  const ShapeId all = unionOf(graph, subject.finiteShapes);
  const ShapeId followed = graph[all].primitives > mostFollowed ? outriders(bounds, graph, all) : all;
  const std::optional<Corners> now = cornersNow(bounds, graph, followed, subject.ofEndless);
  if ((!now || followed != all) && fieldReads(graph, all) != 0)
    view.farthest = provedReach(scene, all, subject.box.centre());
  if (now) {
    const ExprId radius = graph.apply(
        Op::Multiply,
        {graph.apply(Op::Length, {graph.apply(Op::Subtract, {now->high, now->low})}), graph.constant(0.5)});
    if (const Interval range = ExprRanges(scene, {}).of(radius)[0]; range.high > mostChange * range.low) {
      view.radius = graph.apply(
          Op::Max, {radius, graph.constant(significant(1e-3 * glm::length(subject.box.half()), 1))});
      box = *now;
      isWhole = subject.ofEndless.empty();
    }
  }
  const ExprId beyond = graph.apply(Op::Max, {graph.apply(Op::Subtract, {box.low, look.position}),
                                              graph.apply(Op::Subtract, {look.position, box.high})});
  view.gap = graph.apply(Op::Length, {graph.apply(Op::Max, {beyond, graph.constant(0.0)})});
  // What has no end is as near wherever the camera goes.
  if (!isWhole) view.gap = graph.apply(Op::Min, {view.gap, view.distance});
}

} // namespace sdfc
