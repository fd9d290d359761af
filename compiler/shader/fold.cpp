#include "compiler/shader/fold.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

namespace sdfc {
Fold::Fold(ShapeWriter& shapes, const PlanNode& combination, Scope where)
    : writer(shapes), node(combination), scope(std::move(where)) {
  scope.namePoint();
  if (scope.base && node.shape->is(ops::layers)) scope.eye = scope.body->named("eye", scope.eye);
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
  if (!scope.base && node.cutScale > 0) {
    const Table* table = node.acceleration ? node.acceleration->table() : nullptr;
    const double slack = table ? table->rounding : 0;
    return node.cutScale == 1 && slack == 0
               ? call("cutOut", {a, b, subset()})
               : call("cutOutWithin", {a, b, subset(), significant(node.cutScale, 3), roundedUp(slack)});
  }
  if (!scope.base)
    return isUnion(shape) ? join("min", "smin", a, b) : join("max", "smax", a, isCut(shape) ? -b : b);
  if (shape.is(ops::layers)) return call("drawnOver", {a, b, scope.eye});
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
    // Unpainted cutters take the paint of what they cut, and in a 2D picture so do the shapes that clip it.
    if (isFirst && scope.base && (writer.plan.look.flat ? !isUnion(*node.shape) : isCut(*node.shape)))
      scope.base = writer.channelsOf(body.hold("uncut", sum));
  }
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

void Fold::start() {
  if (!sum) sum = scope.holdValue(scope.unseen(nothing()));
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

Term Fold::threshold() const {
  const Term d = distance();
  if (!isCut(*node.shape)) return d + roundedUp(node.blendWidth);
  if (node.cutScale == 0 || scope.base) return -d + roundedUp(node.blendWidth);
  // A cutter that is flush with the solid is as far away as that.
  return call("max",
              {-d, call("min", {d, significant(node.cutScale, 3) * subset().member("float", "reach")})});
}

Term Fold::write(ShapeWriter& writer, const PlanNode& node, Scope scope,
                 const std::function<void(Fold&)>& operands) {
  Fold fold(writer, node, std::move(scope));
  node.paintRows&& fold.scope.paints ? fold.addPaintRows() : operands(fold);
  fold.start();
  return fold.sum;
}

} // namespace sdfc
