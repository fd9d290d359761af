#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

#include <algorithm>

namespace sdfc {
namespace {

class Stacker {
public:
  explicit Stacker(Graph& shapes) : graph(shapes) {}

  ShapeId operator()(ShapeId id) {
    Shape shape = graph[id];
    if (!shape.painted) return id;
    if (shape.is(ops::bump)) return shape.child();
    if (isMaterial(shape)) {
      if (!shape.is(ops::paint)) shape.op = &ops::repaint;
      ExprId& emission = shape.args[indexOf(Channel::Emission)];
      shape.args[0] = graph.apply(Op::Add, {shape.args[0], std::exchange(emission, graph.constant(Vec3(0)))});
    } else if (shape.is(ops::unite)) {
      shape.op = &ops::layers;
    } else if (isCombination(shape) && !isUnion(shape)) {
      keepOnePaint(shape);
    }
    return graph.add(std::move(shape));
  }

private:
  /// A cut shows what is cut, and an intersection the last operand that has paint. That goes first.
  void keepOnePaint(Shape& shape) {
    std::vector<ShapeId>& operands = shape.children;
    const auto top = std::ranges::find_if(operands.rbegin(), operands.rend(),
                                          [&](ShapeId id) { return graph[id].painted; });
    // A blend of more than two depends on their order.
    if (!isCut(shape) && (!isBlend(shape) || operands.size() == 2)) std::swap(operands[0], *top);
    for (ShapeId& operand : std::span(operands).subspan(1)) operand = unpainted(operand);
  }

  ShapeId unpainted(ShapeId id) {
    if (!graph[id].painted) return id;
    if (isPaint(graph[id])) return unpainted(graph[id].child());
    if (const auto found = bare.find(id); found != bare.end()) return found->second;
    Shape shape = graph[id];
    if (shape.is(ops::layers)) shape.op = &ops::unite;
    for (ShapeId& child : shape.children) child = unpainted(child);
    return bare[id] = graph.add(std::move(shape));
  }

  Graph& graph;
  std::unordered_map<ShapeId, ShapeId> bare;
};

} // namespace

void stackLayers(Scene& scene) { rewriteEqually(scene, Stacker(scene.graph)); }

} // namespace sdfc
