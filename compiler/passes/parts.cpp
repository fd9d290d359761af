#include "compiler/passes/parts.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sdfc {
namespace {

class Divider {
public:
  Divider(Graph& shapes, const PaintTest& test) : graph(shapes), wanted(test) {}

  /// `inherits` says whether the paint from above is wanted.
  const Parts& divide(ShapeId id, bool inherits) {
    if (const auto found = known.find({id, inherits}); found != known.end()) return found->second;
    Parts parts = compute(id, inherits);
    return known[{id, inherits}] = std::move(parts);
  }

private:
  Parts whole(ShapeId id, bool isChosen) {
    return isChosen && !graph[id].is(ops::empty) ? Parts{graph.empty(), {id}} : Parts{id};
  }
  Parts plainOrDivided(ShapeId id, bool inherits) {
    return graph[id].painted ? divide(id, inherits) : whole(id, inherits);
  }

  Parts compute(ShapeId id, bool inherits) {
    const Shape& shape = graph[id];
    if (!shape.painted) return whole(id, inherits);
    if (isMaterial(shape)) return ofMaterial(id, inherits);
    if (shape.is(ops::unite) || shape.is(ops::choice)) return ofAlternatives(id, inherits);
    const auto isPainted = [&](ShapeId child) { return graph[child].painted; };
    const bool isPlainCut =
        shape.is(ops::subtract) && std::none_of(shape.children.begin() + 1, shape.children.end(), isPainted);
    if (isPlainCut || (shape.children.size() == 1 && !shape.op->hollows))
      return wrapped(id, plainOrDivided(shape.child(), inherits));

    bool hasChosen = false, hasOther = false;
    for (std::size_t i = 0; i < shape.children.size(); ++i) {
      if (i > 0 && isCut(shape) && !isPainted(shape.children[i])) continue;
      const Parts operand = plainOrDivided(shape.children[i], inherits);
      hasChosen |= !operand.chosen.empty();
      hasOther |= !operand.mixed.empty() || !graph[operand.rest].is(ops::empty);
    }
    Parts parts = whole(id, hasChosen);
    if (hasOther) parts.mixed = parts.chosen;
    return parts;
  }

  Parts ofMaterial(ShapeId id, bool inherits) {
    const Shape& shape = graph[id];
    const std::optional<bool> isWanted = wanted(shape);
    if (isWanted && !shape.is(ops::paint)) return whole(id, *isWanted);
    Parts inner = plainOrDivided(shape.child(), isWanted.value_or(inherits));
    if (isWanted) return wrapped(id, std::move(inner));
    inner.rest = graph.withChildren(id, {inner.rest});
    return inner;
  }

  /// With each part in place of the first operand.
  Parts wrapped(ShapeId id, Parts parts) {
    std::vector<ShapeId> children = graph[id].children;
    const auto wrap = [&](ShapeId& part) {
      children[0] = part;
      part = graph.withChildren(id, children);
    };
    wrap(parts.rest);
    std::ranges::for_each(parts.chosen, wrap);
    std::ranges::for_each(parts.mixed, wrap);
    return parts;
  }

  Parts ofAlternatives(ShapeId id, bool inherits) {
    const Shape& shape = graph[id];
    Parts all;
    std::vector<ShapeId> rests;
    for (const ShapeId child : shape.children) {
      const Parts parts = plainOrDivided(child, inherits);
      for (const ShapeId part : parts.chosen) {
        std::vector<ShapeId> branches(2, graph.empty());
        branches[rests.empty() ? 0 : 1] = part;
        all.chosen.push_back(shape.is(ops::choice) ? graph.withChildren(id, branches) : part);
      }
      all.mixed.insert(all.mixed.end(), parts.mixed.begin(), parts.mixed.end());
      rests.push_back(parts.rest);
    }
    all.rest = graph.withChildren(id, std::move(rests));
    return all;
  }

  Graph& graph;
  const PaintTest& wanted;
  std::map<std::pair<ShapeId, bool>, Parts> known;
};

} // namespace

Parts takeApart(Graph& graph, ShapeId root, const PaintTest& wanted) {
  for (std::size_t i = 0; i <= static_cast<std::size_t>(root); ++i)
    if (const Shape& shape = graph[static_cast<ShapeId>(i)];
        isMaterial(shape) && wanted(shape).value_or(false))
      return Divider(graph, wanted).divide(root, false);
  return {root};
}

std::pair<ShapeId, ShapeId> planesApart(Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  const ShapeId none = graph.empty();
  if (shape.primitive && shape.primitive->name == "plane") return {id, none};
  const bool keeps = shape.op->effect == Operator::Effect::Keeps && shape.children.size() == 1;
  if (!shape.is(ops::unite) && !keeps && !shape.is(ops::scale)) return {none, id};
  std::vector<ShapeId> planes, rests;
  for (const ShapeId child : shape.children)
    std::tie(planes.emplace_back(), rests.emplace_back()) = planesApart(graph, child);
  return {graph.withChildren(id, std::move(planes)), graph.withChildren(id, std::move(rests))};
}

std::vector<const Shape*> materialsIn(const Graph& graph, ShapeId id) {
  std::vector<const Shape*> found;
  std::set<ShapeId> seen;
  std::set<std::vector<ExprId>> known;
  for (std::vector pending{id}; !pending.empty();) {
    const Shape& shape = graph[pending.back()];
    const bool isNew = shape.painted && seen.insert(pending.back()).second;
    pending.pop_back();
    if (isNew && isMaterial(shape) && known.insert(shape.args).second) found.push_back(&shape);
    if (isNew && (!isMaterial(shape) || shape.is(ops::paint)))
      pending.insert(pending.end(), shape.children.begin(), shape.children.end());
  }
  return found;
}

bool sets(const Graph& graph, const Shape& material, Channel channel) {
  const Expr& given = graph[channelOf(material, channel)];
  return given.op != Op::Constant || given.value != defaultMaterial.at(indexOf(channel)).value;
}

} // namespace sdfc
