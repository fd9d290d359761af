#include "compiler/scene/graph.hpp"

#include <algorithm>
#include <bit>

namespace sdfc {
namespace {

void mixInto(std::size_t& hash, std::size_t value) {
  hash = (std::rotl(hash, 23) ^ value) * 0x9e3779b97f4a7c15U;
}

void replaceName(Origin& kept, const Origin& offered) {
  if (kept.naming == Origin::Naming::Global) return;
  kept.name = offered.name;
  kept.naming = offered.naming;
  kept.comment = offered.comment;
}

void fillMissing(Origin& kept, const Origin& offered) {
  if (kept.span.file == Span::noFile) kept.span = offered.span;
  if (kept.name.empty()) replaceName(kept, offered);
  if (kept.spellings.empty()) kept.spellings = offered.spellings;
}

template <class Id>
const Origin& originIn(const std::unordered_map<Id, Origin>& origins, Id id) {
  static const Origin unknown;
  const auto found = origins.find(id);
  return found == origins.end() ? unknown : found->second;
}

void deriveFields(const Graph& graph, Shape& shape) {
  const bool isLeaf = shape.children.empty() && !shape.is(ops::empty);
  shape.reads = shape.depth = 0;
  shape.painted = isPaint(shape);
  shape.isForeign =
      !shape.painted && std::ranges::any_of(shape.args, [&](ExprId arg) { return graph[arg].isForeign; });
  shape.primitives = isLeaf ? 1 : 0;
  shape.nodes = 1;
  if (shape.primitive) shape.dimensions = shape.primitive->dimensions;
  if (!isLeaf) shape.dimensions = 0;
  for (const ShapeId id : shape.children) {
    const Shape& child = graph[id];
    shape.reads |= child.reads;
    shape.depth = std::max(shape.depth, child.depth + 1);
    shape.painted |= child.painted;
    shape.isForeign |= child.isForeign;
    shape.primitives += child.primitives;
    shape.nodes += child.nodes;
    shape.dimensions = std::max(shape.dimensions, child.dimensions);
  }
  if (shape.level >= 0) shape.reads &= ~reads::cell(shape.level);
  for (const ExprId arg : shape.args) shape.reads |= graph[arg].reads & ~reads::point;
  // A pattern or a bump is filtered over a pixel, whose footprint follows the normal.
  if (isPaint(shape) &&
      std::ranges::any_of(shape.args, [&](ExprId arg) { return graph[arg].reads & reads::point; }))
    shape.reads |= reads::normal;
  if (shape.op->dimensions != 0) shape.dimensions = shape.op->dimensions;
}

} // namespace

ExprId Graph::intern(Expr expr) {
  auto hash = static_cast<std::size_t>(expr.op) + 64 * static_cast<std::size_t>(expr.index);
  for (int i = 0; i < expr.width; ++i) mixInto(hash, std::bit_cast<std::uint64_t>(expr.value[i]));
  for (const ExprId arg : expr.args) {
    mixInto(hash, static_cast<std::size_t>(arg));
    expr.reads |= (*this)[arg].reads;
    expr.depth = std::max(expr.depth, (*this)[arg].depth + 1);
    expr.isForeign |= (*this)[arg].isForeign;
    expr.isSampled |= (*this)[arg].isSampled;
  }
  if (expr.op == Op::Loop) expr.reads &= ~reads::cell(expr.index);
  const auto isSame = [&](ExprId id) {
    const Expr& known = (*this)[id];
    return known.op == expr.op && known.width == expr.width && known.boolean == expr.boolean &&
           known.index == expr.index && known.args == expr.args && known.value == expr.value;
  };
  if (const auto known = exprsByHash.find(hash, isSame)) return *known;
  exprs.push_back(std::move(expr));
  return exprsByHash.add(hash, static_cast<ExprId>(exprs.size() - 1));
}

ShapeId Graph::add(Shape shape) {
  const auto isEmpty = [&](ShapeId id) { return (*this)[id].is(ops::empty); };
  if (isCombination(shape)) {
    const bool intersects = shape.op->join == Operator::Join::Intersection;
    if (shape.children.empty() || (isCut(shape) && isEmpty(shape.child()))) return empty();
    if (std::erase_if(shape.children, isEmpty) > 0 && (intersects || shape.children.empty())) return empty();
    if (shape.children.size() == 1) return shape.child();
  } else if (!shape.children.empty() && std::ranges::all_of(shape.children, isEmpty)) {
    return empty();
  }
  deriveFields(*this, shape);

  auto hash = std::hash<const Operator*>{}(shape.op);
  mixInto(hash, std::hash<const Primitive*>{}(shape.primitive));
  for (const ShapeId child : shape.children) mixInto(hash, static_cast<std::size_t>(child));
  for (const ExprId arg : shape.args) mixInto(hash, static_cast<std::size_t>(arg));
  const auto isSame = [&](ShapeId id) {
    const Shape& known = (*this)[id];
    return known.op == shape.op && known.children == shape.children && known.args == shape.args &&
           known.primitive == shape.primitive && known.blend == shape.blend && known.level == shape.level &&
           known.dimensions == shape.dimensions;
  };
  if (const auto known = shapesByHash.find(hash, isSame)) return *known;
  shapes.push_back(std::move(shape));
  return shapesByHash.add(hash, static_cast<ShapeId>(shapes.size() - 1));
}

ShapeId Graph::wrap(const Operator& op, ShapeId child, std::vector<ExprId> args) {
  return add({.op = &op, .children = {child}, .args = std::move(args)});
}

ShapeId Graph::withChildren(ShapeId id, std::vector<ShapeId> children) {
  if (children == (*this)[id].children) return id;
  Shape shape = (*this)[id];
  shape.children = std::move(children);
  const ShapeId changed = add(std::move(shape));
  annotate(changed, origin(id));
  return changed;
}

const Primitive* Graph::own(Primitive primitive) {
  return ownedPrimitives.emplace_back(std::make_shared<const Primitive>(std::move(primitive))).get();
}

void Graph::annotate(ShapeId id, const Origin& origin) { fillMissing(shapeOrigins[id], origin); }
void Graph::annotate(ExprId id, const Origin& origin) { fillMissing(exprOrigins[id], origin); }
void Graph::rename(ShapeId id, const Origin& origin) { replaceName(shapeOrigins[id], origin); }
void Graph::rename(ExprId id, const Origin& origin) { replaceName(exprOrigins[id], origin); }
const Origin& Graph::origin(ShapeId id) const { return originIn(shapeOrigins, id); }
const Origin& Graph::origin(ExprId id) const { return originIn(exprOrigins, id); }

std::string_view nameWithin(const Graph& graph, ShapeId id) {
  while (graph.origin(id).name.empty() && !graph[id].children.empty()) id = graph[id].child();
  return graph.origin(id).name.empty() ? graph[id].name() : graph.origin(id).name;
}

std::uint32_t fieldReads(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  constexpr double mostNodesWalked = 1000;
  if (!shape.painted || shape.nodes > mostNodesWalked) return shape.reads;
  std::uint32_t read = 0;
  for (const ExprId arg : shape.args) read |= isPaint(shape) ? 0 : graph[arg].reads;
  for (const ShapeId child : shape.children) read |= fieldReads(graph, child);
  return read & shape.reads;
}

} // namespace sdfc
