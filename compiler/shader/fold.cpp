#include "compiler/shader/fold.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

namespace sdfc {
namespace {

bool hasBands(const std::vector<Guard>& guards) {
  return std::ranges::any_of(guards, [](const Guard& guard) {
    return (guard.boundingVolume && guard.boundingVolume->band) || hasBands(guard.inner);
  });
}

} // namespace

Fold::Fold(ShapeWriter& shapes, const PlanNode& combination, Scope where)
    : writer(shapes), node(combination), scope(std::move(where)) {
  scope.namePoint();
  if (isBlend(*node.shape))
    args = writer.arguments(*node.shape, scope,
                            node.shape->blend == Blend::Stairs ? std::vector{0, 1} : std::vector{0});
}

Term Fold::joined(const Term& a, const Term& b) const {
  const Shape& shape = *node.shape;
  const auto join = [&](std::string_view sharp, std::string smooth, const Term& first, const Term& second) {
    if (!isBlend(shape)) return call(sharp, {first, second});
    const std::string_view kind = blendNames.at(static_cast<std::size_t>(shape.blend));
    std::vector<Term> all{first, second};
    all.insert(all.end(), args.begin(), args.end());
    return call((smooth += static_cast<char>(kind[0] - 'a' + 'A')).append(kind.substr(1)), all);
  };
  if (!scope.base)
    return isUnion(shape) ? join("min", "smin", a, b) : join("max", "smax", a, isCut(shape) ? -b : b);
  if (isUnion(shape)) return join("closest", "blend", a, b);
  return call("negated",
              {join("closest", "blend", call("negated", {a}), isCut(shape) ? b : call("negated", {b}))});
}

void Fold::addAll() {
  if (node.children.size() != 2 || scope.base) return addOperands(0, node.children.size());
  const Term first = scope.shortened(writer.value(*node.children[0], scope));
  sum = scope.shortened(joined(first, scope.shortened(writer.value(*node.children[1], scope))));
}

void Fold::addOperands(std::size_t first, std::size_t end) {
  Body& body = *scope.body;
  for (std::size_t i = first; i < end; ++i) {
    const PlanNode& child = *node.children[i];
    const std::size_t mark = body.mark();
    const Term next = writer.value(child, scope);
    const bool isFirst = !sum;
    if (!isFirst) add(next);
    body.release(mark);
    if (isFirst) sum = scope.holdValue(next);
    const std::string& name = writer.graph.origin(child.id).name;
    if (!name.empty() && !writer.hasFunction(child, scope)) body.remark(legalName(name));
    // Unpainted cutters take the paint of what they cut.
    if (isFirst && scope.base && isCut(*node.shape)) scope.base = writer.channelsOf(body.hold("uncut", sum));
  }
}

void Fold::addGuarded(const std::vector<Guard>& guards) {
  if (isCut(*node.shape)) addOperands(0, 1);
  if (isBlend(*node.shape) && !scope.base && hasBands(guards)) {
    skipped = scope.body->hold("skipped", nothing());
    addGuards(guards);
    return addBound(skipped - roundedUp(node.blendWidth));
  }
  addGuards(guards);
}

void Fold::addPaintRows() {
  const Table& table = *node.paintRows;
  Body& body = *scope.body;
  addOperands(0, node.paintRowsAt);
  start();
  const std::size_t mark = body.mark();
  const Term i = body.openFor("i", zero(), integer(std::ssize(table.rows)));
  add(rowValue(writer, table, body.hold("row", rowAt(writer, table, i)), scope));
  body.close();
  body.release(mark);
  addOperands(node.paintRowsAt + table.rows.size(), node.children.size());
}

void Fold::addGuards(const std::vector<Guard>& guards) {
  for (const Guard& guard : guards) {
    if (guard.inner.empty()) {
      addOperands(guard.operand, guard.operand + 1);
    } else if (guard.boundingVolume) {
      addBounded(*guard.boundingVolume, guard.inner);
    } else {
      start();
      scope.body->openIf(isBitSet(guard.bit.value()));
      addGuards(guard.inner);
      scope.body->close();
    }
  }
}

void Fold::addBounded(const BoundingVolume& boundingVolume, const std::vector<Guard>& guards) {
  Body& body = *scope.body;
  const bool isFirst = !sum, standsIn = boundingVolume.band && !scope.base;
  start();
  // Operands matter while they can change the total, and only as far as the step needs the field.
  const Term d = scope.distanceOf(sum), changes = (isCut(*node.shape) ? -d : d) + roundedUp(node.blendWidth);
  Term bar = call("max", {changes, boundingVolume.levelSet.level});
  if (boundingVolume.band)
    bar =
        isFirst ? edgeOf(*boundingVolume.band) : call("clamp", {changes, 0.0, edgeOf(*boundingVolume.band)});

  const std::size_t mark = body.mark();
  Term least = leastWithin(boundingVolume.levelSet, scope.point, node.shape->dimensions);
  if (standsIn) least = body.hold("gap", least);
  body.release(mark);
  body.openIf(infix(least, "<=", bar));
  addGuards(guards);
  if (standsIn) {
    body.otherwise();
    const Term& lowest = skipped ? skipped : d;
    body.assign(lowest, call("min", {lowest, least}));
  }
  body.close();
}

void Fold::start() {
  if (!sum) sum = scope.holdValue(scope.surface(nothing()));
}

void Fold::add(const Term& value) { scope.body->assign(sum, joined(sum, value)); }

void Fold::addBound(const Term& least) {
  const Term d = scope.distanceOf(sum);
  scope.body->assign(d, isCut(*node.shape) ? call("max", {d, -least}) : call("min", {d, least}));
}

Term Fold::reach() const {
  const Term d = scope.distanceOf(sum);
  return (isCut(*node.shape) ? -d : d) - roundedDown(node.level - node.blendWidth);
}

Term Fold::total() {
  start();
  return sum;
}

} // namespace sdfc
