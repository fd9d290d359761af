#include "compiler/passes/optimize.hpp"
#include "compiler/passes/parts.hpp"

#include <algorithm>
#include <map>

namespace sdfc {
namespace {

/// Whether the shape's solid depends only on its operands' solids, and not on their fields.
bool needsOnlySolids(const Graph& graph, const Shape& shape) {
  if (isCombination(shape)) return !isBlend(shape);
  if (shape.is(ops::extrude)) return graph.isConstant(shape.args[1], 0);
  return shape.op->effect == Operator::Effect::Keeps || isRepeat(shape) || shape.is(ops::scale) ||
         shape.is(ops::revolve);
}

/// The legs under a sweep, each cut off at its two planes.
ShapeId plainlyCut(Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  // A cut above a mitre only trims what a leg has beyond its planes.
  if (shape.is(ops::subtract)) return plainlyCut(graph, shape.child());
  std::vector<ShapeId> children = shape.children;
  if (!shape.is(ops::mitre)) {
    for (ShapeId& child : children) child = plainlyCut(graph, child);
    return graph.withChildren(id, std::move(children));
  }
  const auto negated = [&](int arg) { return graph.apply(Op::Negate, {shape.args[arg]}); };
  for (const int plane : {0, 2})
    children.push_back(graph.add({.op = &ops::primitive,
                                  .args = {negated(plane), negated(plane + 1)},
                                  .primitive = &primitiveNamed("plane")}));
  return graph.add({.op = &ops::subtract, .children = std::move(children)});
}

ShapeId loosened(Graph& graph, ShapeId id, std::map<ShapeId, ShapeId>& known) {
  const Shape& shape = graph[id];
  const auto letsLightIn = [&](const Shape* material) {
    return sets(graph, *material, Channel::Transmission) || sets(graph, *material, Channel::Subsurface);
  };
  if (shape.children.empty() || (isMaterial(shape) && letsLightIn(&shape))) return id;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  if (shape.is(ops::sweep) && std::ranges::none_of(materialsIn(graph, id), letsLightIn)) {
    const ShapeId legs = plainlyCut(graph, shape.child());
    graph.annotate(legs, graph.origin(id));
    return known[id] = legs;
  }
  if (!needsOnlySolids(graph, shape)) return id;
  std::vector<ShapeId> children = shape.children;
  // Rays pass through the inside of a cutter.
  for (ShapeId& child : std::span(children).first(isCut(shape) ? 1 : children.size()))
    child = loosened(graph, child, known);
  return known[id] = graph.withChildren(id, std::move(children));
}

} // namespace

void loosenLegs(Scene& scene) {
  std::map<ShapeId, ShapeId> known;
  scene.root = loosened(scene.graph, scene.root, known);
}

} // namespace sdfc
