#include "compiler/passes/optimize.hpp"
#include "compiler/passes/placement.hpp"
#include "compiler/passes/rewrite.hpp"

#include <unordered_set>

namespace sdfc {
namespace {

/// Below this many primitives, a placed group reads better and runs as fast when it stays one piece.
constexpr double largeGroup = 32;

/// Works from the top down, so that a chain of any length is gathered once.
class Flattener {
public:
  explicit Flattener(Graph& shapes) : graph(shapes) {}

  ShapeId flatten(ShapeId id) {
    if (const auto found = known.find(id); found != known.end()) return found->second;
    const ShapeId flat = compute(id);
    graph.annotate(flat, graph.origin(id));
    return known[id] = flat;
  }

private:
  /// What stands between a union and a member of a union inside it.
  struct Wrapping {
    Placement placement;
    std::optional<ShapeId> paint;
  };

  struct Members {
    std::vector<ShapeId> list;
    std::unordered_set<ShapeId> seen;
    bool opensPlacedGroups = false;
  };

  ShapeId compute(ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.is(ops::unite) || (shape.primitives >= largeGroup && wrapsUnion(id))) {
      Members members{.opensPlacedGroups = shape.primitives >= largeGroup};
      gather(id, {}, members);
      return graph.add({.op = &ops::unite, .children = std::move(members.list)});
    }
    std::vector<ShapeId> operands;
    if (isCombination(shape))
      gatherFold(shape, operands);
    else
      for (const ShapeId child : shape.children) operands.push_back(flatten(child));
    return graph.withChildren(id, std::move(operands));
  }

  bool isWrapper(const Shape& shape) const {
    return placementOf(graph, shape) || (shape.is(ops::paint) && isEvenPaint(graph, shape));
  }

  bool wrapsUnion(ShapeId id) const {
    while (isWrapper(graph[id])) id = graph[id].child();
    return graph[id].is(ops::unite);
  }

  void gather(ShapeId id, Wrapping wrapping, Members& members) {
    const Shape& shape = graph[id];
    if (shape.is(ops::unite)) {
      for (const ShapeId child : shape.children) gather(child, wrapping, members);
    } else if (members.opensPlacedGroups && wrapsUnion(id)) {
      if (const auto placement = placementOf(graph, shape))
        wrapping.placement = wrapping.placement.after(*placement);
      else
        wrapping.paint = id;
      gather(shape.child(), wrapping, members);
    } else {
      ShapeId member = place(graph, flatten(id), wrapping.placement);
      if (wrapping.paint && !isMaterial(graph[member]))
        member = graph.withChildren(*wrapping.paint, {member});
      if (members.seen.insert(member).second) members.list.push_back(member);
    }
  }

  /// Blends are not associative, so only a fold's first operand can join it.
  void gatherFold(const Shape& fold, std::vector<ShapeId>& operands) {
    const Shape& first = graph[fold.child()];
    // An unpainted cutter takes the paint of what it cuts, which earlier painted cutters are part of.
    const bool keepsPaint = !isCut(fold) || !hasPaintedCutter(first);
    if (first.op == fold.op && first.args == fold.args && first.blend == fold.blend && keepsPaint)
      gatherFold(first, operands);
    else
      operands.push_back(flatten(fold.child()));
    for (const ShapeId child : std::span(fold.children).subspan(1)) {
      const ShapeId operand = flatten(child);
      if (fold.is(ops::subtract) && graph[operand].is(ops::unite))
        operands.insert(operands.end(), graph[operand].children.begin(), graph[operand].children.end());
      else
        operands.push_back(operand);
    }
  }

  bool hasPaintedCutter(const Shape& cut) const {
    for (std::size_t i = 1; i < cut.children.size(); ++i)
      if (graph[cut.children[i]].painted) return true;
    return false;
  }

  Graph& graph;
  std::unordered_map<ShapeId, ShapeId> known;
};

} // namespace

void flattenGroups(Scene& scene) { scene.root = Flattener(scene.graph).flatten(scene.root); }

} // namespace sdfc
