#include "compiler/analysis/ranges.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/passes/rewrite.hpp"

namespace sdfc {
namespace {

class PaintSettler {
public:
  explicit PaintSettler(Scene& scene) : graph(scene.graph), ranges(scene, {}) {
    for (const Numbers& channel : defaultMaterial) plain.push_back(graph.constant(channel));
  }

  /// `under` is the paint that would show without the shape's own.
  ShapeId settled(ShapeId id, std::optional<ShapeId> under) {
    if (!holdsSheerPaint(id)) return id;
    if (const auto found = known.find({id, under}); found != known.end()) return found->second;
    Shape shape = graph[id];
    std::optional<ShapeId> inner = under;
    if (isSheer(shape)) {
      const Shape& operand = graph[shape.child()];
      if (shape.is(ops::repaint) && isMaterial(operand)) inner = settled(shape.child(), under);
      cover(inner ? graph[*inner].args : plain, shape.args);
    }
    if (isMaterial(shape))
      inner = graph.add(shape);
    else if (!isPaint(shape) && !isCombination(shape) && inner && !isEvenPaint(graph, graph[*inner]))
      inner.reset();
    for (ShapeId& child : shape.children) child = settled(child, inner);
    const ShapeId result = graph.add(std::move(shape));
    graph.annotate(result, graph.origin(id));
    return known[{id, under}] = result;
  }

private:
  bool isSheer(const Shape& shape) {
    return isMaterial(shape) && !graph.isConstant(channelOf(shape, Channel::Opacity), 1);
  }

  bool holdsSheerPaint(ShapeId id) {
    const Shape& shape = graph[id];
    if (!shape.painted || isSheer(shape)) return shape.painted;
    if (const auto found = holders.find(id); found != holders.end()) return found->second;
    return holders[id] =
               std::ranges::any_of(shape.children, [&](ShapeId child) { return holdsSheerPaint(child); });
  }

  void cover(const std::vector<ExprId>& lower, std::vector<ExprId>& upper) {
    const ExprId opacity = std::exchange(upper[indexOf(Channel::Opacity)], graph.constant(1.0));
    const Interval range = ranges.of(opacity)[0];
    const ExprId share = range.low >= 0 && range.high <= 1
                             ? opacity
                             : graph.apply(Op::Clamp, {opacity, graph.constant(0.0), graph.constant(1.0)});
    for (int i = 0; i < channelCount && range.low < 1; ++i)
      if (lower[i] != upper[i]) upper[i] = graph.apply(Op::Mix, {lower[i], upper[i], share});
  }

  Graph& graph;
  ExprRanges ranges;
  std::vector<ExprId> plain;
  std::unordered_map<ShapeId, bool> holders;
  std::map<std::pair<ShapeId, std::optional<ShapeId>>, ShapeId> known;
};

} // namespace

void settlePaints(Scene& scene) { scene.root = PaintSettler(scene).settled(scene.root, {}); }

} // namespace sdfc
