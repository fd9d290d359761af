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
    graph.written.keepCall(id, flat);
    return known[id] = flat;
  }

private:
  /// What stands between a union and a member of a union inside it.
  struct Wrapping {
    Placement placement;
    std::optional<ShapeId> paint;
    /// The innermost that has a name, which its members take.
    std::optional<ShapeId> named;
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
      open(id, {}, members);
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
    while (isWrapper(graph[id]) && !isCall(id)) id = graph[id].child();
    return graph[id].is(ops::unite) && !isCall(id);
  }

  bool isCall(ShapeId id) const { return graph.written.callOf(id) != nullptr; }

  /// For a union, or a wrapper of one.
  void open(ShapeId id, Wrapping wrapping, Members& members) {
    const Shape& shape = graph[id];
    if (const auto placement = placementOf(graph, shape))
      wrapping.placement = wrapping.placement.after(*placement);
    else if (!shape.is(ops::unite))
      wrapping.paint = id;
    for (const ShapeId child : shape.children) gather(child, wrapping, members);
  }

  void gather(ShapeId id, Wrapping wrapping, Members& members) {
    if ((graph[id].is(ops::unite) || members.opensPlacedGroups) && wrapsUnion(id)) {
      if (!graph.origin(id).name.empty()) wrapping.named = id;
      return open(id, wrapping, members);
    }
    const ShapeId flat = flatten(id);
    if (wrapping.named) {
      const Origin& whole = graph.origin(*wrapping.named);
      graph.annotate(flat, {.name = whole.name, .comment = whole.comment});
    }
    ShapeId member = place(graph, flat, wrapping.placement);
    if (wrapping.paint && !isMaterial(graph[member])) {
      member = graph.wrap(ops::paint, member, graph[*wrapping.paint].args);
      graph.annotate(member, {graph.origin(*wrapping.paint).span});
    }
    if (members.seen.insert(member).second) members.list.push_back(member);
  }

  /// Blends are not associative, so only a fold's first operand can join it.
  void gatherFold(const Shape& fold, std::vector<ShapeId>& operands) {
    const Shape& first = graph[fold.child()];
    // An unpainted cutter takes the paint of what it cuts, which earlier painted cutters are part of.
    const bool keepsPaint = !isCut(fold) || !hasPaintedCutter(first);
    if (first.op == fold.op && first.args == fold.args && first.blend == fold.blend && keepsPaint &&
        !isCall(fold.child()))
      gatherFold(first, operands);
    else
      operands.push_back(flatten(fold.child()));
    for (const ShapeId child : std::span(fold.children).subspan(1)) {
      const ShapeId operand = flatten(child);
      if (fold.is(ops::subtract) && graph[operand].is(ops::unite) && !isCall(operand))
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
