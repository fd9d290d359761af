#include "compiler/passes/placement.hpp"
#include "compiler/passes/rewrite.hpp"
#include "compiler/plan/reshape.hpp"

namespace sdfc {
namespace {

/// A larger shape may share its code, which a scale of its own would undo.
constexpr double mostNodes = 64;

bool isSharpCombination(const Shape& shape) { return isCombination(shape) && !isBlend(shape); }

/// The axis along which each argument is a length, from a primitive whose x and z are scaled alike.
std::optional<std::string_view> uprightAxes(const Shape& shape) {
  static const std::map<std::string_view, std::string_view> axes{
      {"cylinder", "xy0"}, {"cone", "xyx"}, {"prism", "-xy"}, {"pyramid", "xy"}};
  const auto found = axes.find(shape.name());
  return found == axes.end() ? std::nullopt : std::optional(found->second);
}

class Squasher {
public:
  explicit Squasher(Graph& shapes) : graph(shapes) {}

  ShapeId visit(ShapeId id) {
    if (const auto found = known.find(id); found != known.end()) return found->second;
    const Shape& shape = graph[id];
    if (shape.is(ops::scale) && graph.isConstant(shape.args[0]) && shape.dimensions == 3 &&
        shape.nodes <= mostNodes) {
      const Vec3 scale(graph[shape.args[0]].value);
      const bool isUneven = minOf(scale) > 0 && maxOf(scale) > 1.2 * minOf(scale);
      if (const auto same = isUneven ? scaled(shape.child(), scale) : std::nullopt) {
        graph.annotate(*same, graph.origin(id));
        return known[id] = *same;
      }
    }
    if (!needsOnlySolids(graph, shape)) return id;
    std::vector<ShapeId> children = shape.children;
    for (ShapeId& child : children) child = visit(child);
    return known[id] = graph.withChildren(id, std::move(children));
  }

private:
  ExprId times(ExprId length, Vec3 factors) {
    return graph.apply(Op::Multiply, {length, graph.constant(factors)});
  }
  ExprId times(ExprId length, double factor) {
    return graph.apply(Op::Multiply, {length, graph.constant(factor)});
  }

  std::optional<ShapeId> scaledPrimitive(Shape shape, Vec3 scale) {
    if (shape.name() == "box" && graph.isConstant(shape.args[1], 0)) {
      shape.args[0] = times(shape.args[0], scale);
      return graph.add(std::move(shape));
    }
    const auto axes = uprightAxes(shape);
    if (!axes || scale.x != scale.z) return std::nullopt;
    for (std::size_t i = 0; i < shape.args.size(); ++i) {
      const char axis = axes->at(i);
      if (axis == '0' && !graph.isConstant(shape.args[i], 0)) return std::nullopt;
      if (axis == 'x' || axis == 'y') shape.args[i] = times(shape.args[i], scale[axis - 'x']);
    }
    return graph.add(std::move(shape));
  }

  /// The scale in an operand's own axes, if a rotation only swaps them or turns about the odd one.
  static std::optional<Vec3> beforeTurn(Vec4 turn, Vec3 scale) {
    Vec3 inner(0);
    for (int i = 0; i < 3; ++i) {
      const Vec3 axis = glm::abs(turned(turn, unitAxis(i)));
      inner[i] = scale[axis.x == maxOf(axis) ? 0 : axis.y == maxOf(axis) ? 1 : 2];
      if (glm::length(axis * (scale - inner[i])) > 1e-9 * inner[i]) return std::nullopt;
    }
    return inner;
  }

  std::optional<ShapeId> scaled(ShapeId id, Vec3 scale) {
    Shape shape = graph[id];
    if (shape.primitive) return scaledPrimitive(std::move(shape), scale);
    if (shape.is(ops::extrude)) {
      if (scale.x != scale.y || !graph.isConstant(shape.args[1], 0)) return std::nullopt;
      if (shape.painted) return std::nullopt;
      if (scale.x != 1) shape.children = {graph.wrap(ops::scale, shape.child(), {graph.constant(scale.x)})};
      shape.args[0] = times(shape.args[0], scale.z);
      return graph.add(std::move(shape));
    }
    std::optional<Vec3> inner = scale;
    if (shape.is(ops::translate))
      shape.args[0] = times(shape.args[0], scale);
    else if (const auto placement = placementOf(graph, shape))
      inner = beforeTurn(placement->turn, scale);
    else if (!isSharpCombination(shape) && !isEvenPaint(graph, shape))
      return std::nullopt;
    for (ShapeId& child : shape.children) {
      const auto same = inner ? scaled(child, *inner) : std::nullopt;
      if (!same) return std::nullopt;
      child = *same;
    }
    return graph.add(std::move(shape));
  }

  Graph& graph;
  std::unordered_map<ShapeId, ShapeId> known;
};

} // namespace

ShapeId unsquashed(Graph& graph, ShapeId root) { return Squasher(graph).visit(root); }

} // namespace sdfc
