#include "compiler/operators/profile.hpp"

#include "compiler/analysis/bounds.hpp"
#include "compiler/library/call.hpp"
#include "compiler/passes/placement.hpp"

#include <numbers>
#include <utility>

namespace sdfc {
namespace {

/// A line in a shape's own plane. A point is `dot(p, right) + offset` to the right of it.
struct Axis {
  Vec3 right;
  ExprId offset;
};

class Opener {
public:
  explicit Opener(Scene& scene) : graph(scene.graph), bounds(scene, {}) {}

  ShapeId opened(ShapeId id, const Axis& axis) {
    const auto key = std::tuple(id, axis.right.x, axis.right.y, axis.offset);
    if (const auto found = known.find(key); found != known.end()) return found->second;
    const ShapeId result = compute(id, axis);
    graph.annotate(result, graph.origin(id));
    return known[key] = result;
  }

private:
  ShapeId compute(ShapeId id, Axis axis) {
    const Shape& shape = graph[id];
    if (shape.primitive) return shape.name() == "polygon" ? polygon(id, axis) : plugged(id, axis);
    if (shape.is(ops::translate)) {
      axis.offset = sideOf(shape.args[0], axis);
    } else if (const auto placement = placementOf(graph, shape)) {
      axis = {turned(inverseTurn(placement->turn), axis.right),
              graph.apply(Op::Divide, {axis.offset, graph.constant(placement->scale)})};
    } else if (!isCombination(shape) && !isPaint(shape) && !shape.is(ops::choice)) {
      return id;
    }
    std::vector<ShapeId> operands = shape.children;
    for (ShapeId& operand : operands) operand = opened(operand, axis);
    return graph.withChildren(id, std::move(operands));
  }

  ExprId sideOf(ExprId point, const Axis& axis) {
    ExprId side = axis.offset;
    for (int i = 0; i < 2; ++i)
      side = graph.apply(Op::Add, {side, graph.apply(Op::Multiply, {graph.component(point, i),
                                                                    graph.constant(axis.right[i])})});
    return side;
  }

  double sizeOf(ShapeId id) { return 2 * glm::length(bounds.of(id).half()); }

  ShapeId polygon(ShapeId id, const Axis& axis) {
    Shape shape = graph[id];
    const double size = sizeOf(id);
    std::vector<Interval> sides;
    sides.reserve(shape.args.size());
    for (const ExprId corner : shape.args) sides.push_back(bounds.ranges.of(sideOf(corner, axis))[0]);
    const double reach = std::ranges::max(sides, {}, &Interval::high).high;
    // A shape that reaches as far behind the axis as before it has no edge there that is nearest.
    if (!std::isfinite(size) || std::ranges::min(sides, {}, &Interval::high).high <= -reach) return id;

    const ExprId away = graph.constant(Numbers{{-size * axis.right, 0}, 2});
    const auto isBehind = [&](std::size_t i) { return sides[i % sides.size()].high <= 1e-9 * size; };
    const std::vector<ExprId> corners = std::exchange(shape.args, {});
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const bool ends = isBehind(i) && isBehind(i + corners.size() - 1),
                 starts = isBehind(i) && isBehind(i + 1);
      if (starts && !ends) shape.args.push_back(corners[i]);
      shape.args.push_back(starts || ends ? graph.apply(Op::Add, {corners[i], away}) : corners[i]);
      if (ends && !starts) shape.args.push_back(corners[i]);
    }
    return graph.add(std::move(shape));
  }

  /// A rectangle or a half disc, made to straddle the axis.
  ShapeId plugged(ShapeId id, const Axis& axis) {
    const Shape& shape = graph[id];
    const int across = std::abs(axis.right.x) > 0.5 ? 0 : 1;
    if (std::abs(axis.right[1 - across]) > 1e-9) return id;
    if (shape.name() == "pie" && across == 1 && axis.right.y > 0 && graph.isConstant(axis.offset, 0) &&
        graph[shape.args[1]].value.x >= std::numbers::pi - 1e-9)
      return graph.add(
          {.op = &ops::primitive, .args = {shape.args[0]}, .primitive = &primitiveNamed("circle")});
    if (shape.name() != "rect") return id;

    const ExprId half = graph.component(shape.args[0], across);
    const bool touches =
        half == axis.offset ||
        bounds.ranges.of(graph.apply(Op::Subtract, {axis.offset, half}))[0].high <= 1e-9 * sizeOf(id);
    if (!touches || bounds.ranges.of(axis.offset)[0].high <= 0) return id;
    std::vector<ExprId> size{graph.component(shape.args[0], 0), graph.component(shape.args[0], 1)};
    size[across] = graph.apply(Op::Add, {half, axis.offset});
    // Rounded corners leave a dimple at the axis, which the plug must not fill.
    const bool isSharp = graph.isConstant(shape.args[1], 0);
    if (!isSharp) size[1 - across] = graph.apply(Op::Subtract, {size[1 - across], shape.args[1]});
    Shape wide = shape;
    wide.args[0] = graph.vector(std::move(size), 2);
    const ShapeId plug = graph.wrap(ops::translate, graph.add(std::move(wide)),
                                    {graph.apply(Op::Multiply, {graph.constant(-axis.right), axis.offset})});
    return isSharp ? plug : graph.add({.op = &ops::unite, .children = {id, plug}});
  }

  Graph& graph;
  Bounds bounds;
  std::map<std::tuple<ShapeId, double, double, ExprId>, ShapeId> known;
};

} // namespace

ShapeId openedAtAxis(Scene& scene, ShapeId profile, ExprId offset) {
  return Opener(scene).opened(profile, {unitAxis(0), offset});
}

ShapeId flatShape(const Arg& given) {
  const ShapeId shape = given.shape();
  if (given.call.context.graph[shape].dimensions == 3)
    given.reject("a 2D shape", "2D shapes are `circle`, `rect`, `polygon` and so on");
  return shape;
}

} // namespace sdfc
