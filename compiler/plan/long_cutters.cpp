#include "compiler/analysis/bounds.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/reshape.hpp"

namespace sdfc {
namespace {

/// Operands of cutters that are looked at, in the whole scene. Shared shapes could make them very many.
constexpr int mostVisits = 200'000;

/// The argument that sets where a shape's flat ends lie, and the axes that it does so for.
struct Ends {
  int argument;
  int firstAxis, axes;
};

std::optional<Ends> flatEndsOf(const Graph& graph, const Shape& shape) {
  const auto isSharp = [&] { return graph.isConstant(shape.args.back(), 0); };
  if (shape.name() == "prism") return Ends{2, 1, 1};
  if (shape.name() == "cylinder" && isSharp()) return Ends{1, 1, 1};
  if (shape.is(ops::extrude) && isSharp()) return Ends{0, 2, 1};
  if ((shape.name() == "box" || shape.name() == "rect") && isSharp()) return Ends{0, 0, shape.dimensions};
  return std::nullopt;
}

class Lengthener {
public:
  explicit Lengthener(Scene& scene) : graph(scene.graph), bounds(scene, {}) {}

  ShapeId visit(ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.primitives < 2 || !needsOnlySolids(graph, shape)) return id;
    const std::pair key{id, bounds.ranges.context(shape.reads)};
    if (const auto found = known.find(key); found != known.end()) return found->second;
    const ExprRanges::CellScope cells(bounds.ranges, shape);
    std::vector<ShapeId> children = shape.children;
    for (ShapeId& child : children) child = visit(child);
    if (isCut(shape))
      for (std::size_t i = 1; i < children.size(); ++i)
        children[i] = lengthened(children[i], bounds.of(shape.children[0]));
    return known[key] = graph.withChildren(id, std::move(children));
  }

private:
  /// The same solid within the box, which holds all that it can cut.
  ShapeId lengthened(ShapeId id, const Box& solid) {
    const Shape& shape = graph[id];
    if (solid.empty() || --visitsLeft < 0) return id;
    if (!shape.children.empty() && needsOnlySolids(graph, shape)) {
      const Box inner = bounds.inward(shape, solid);
      const ExprRanges::CellScope cells(bounds.ranges, shape);
      std::vector<ShapeId> children = shape.children;
      for (ShapeId& child : children) child = lengthened(child, inner);
      id = graph.withChildren(id, std::move(children));
    }
    const std::optional<Ends> ends = flatEndsOf(graph, graph[id]);
    return ends ? withEndsMoved(id, *ends, solid) : id;
  }

  ShapeId withEndsMoved(ShapeId id, Ends ends, const Box& solid) {
    Shape shape = graph[id];
    const Range size = bounds.ranges.of(shape.args[ends.argument]);
    const Vec3 opening = overlap(bounds.of(id), solid).half();
    Vec4 growth(0);
    Vec3 shift(0);
    for (int i = 0; i < ends.axes; ++i) {
      const int axis = ends.firstAxis + i;
      // Past the opening's own width, its rim is nearer than the cutter's end.
      const double width = 2 * std::max(opening[(axis + 1) % 3], opening[(axis + 2) % 3]);
      if (!(width > 0 && width < infinity)) continue;
      for (const double side : {-1, 1}) {
        const double past = size[i].low - (side < 0 ? -solid.low[axis] : solid.high[axis]);
        if (!(past > -1e-9 * size[i].low && past < width / 4)) continue;
        growth[i] += roundedUp(width / 2);
        shift[axis] += side * roundedUp(width / 2);
      }
    }
    if (growth == Vec4(0)) return id;
    ExprId& argument = shape.args[ends.argument];
    argument = graph.apply(Op::Add, {argument, graph.constant(Numbers{growth, graph[argument].width})});
    ShapeId longer = graph.add(std::move(shape));
    if (shift != Vec3(0)) longer = graph.wrap(ops::translate, longer, {graph.constant(shift)});
    graph.annotate(longer, graph.origin(id));
    return longer;
  }

  Graph& graph;
  Bounds bounds;
  std::map<std::pair<ShapeId, int>, ShapeId> known;
  int visitsLeft = mostVisits;
};

} // namespace

ShapeId withLongCutters(Scene& scene) { return Lengthener(scene).visit(scene.root); }

} // namespace sdfc
