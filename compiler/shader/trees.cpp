#include "compiler/shader/trees.hpp"

#include "compiler/plan/rounding.hpp"

namespace sdfc {
namespace {

Callable defineBox(ShapeWriter& writer, const BoxTree& tree) {
  const Term i = variable("int", "i");
  Body body;
  PackedReader nodes(writer.module, tree.nodes, "treeNodes", i, body);
  const Term low = body.hold("low", nodes.vector(0));
  body.give(call("mat2x3", "mat2x3", {low, body.hold("high", nodes.vector(3))}));
  return writer.define({"mat2x3",
                        writer.module.names.fresh("treeBox"),
                        {i},
                        "A box of the tree over a table's rows, level by level."},
                       std::move(body));
}

} // namespace

void walkTree(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term&)>& test, const std::function<void(const Term&)>& visit) {
  const BoxTree& tree = rows.tree;
  const Callable& boxAt = writer.once(&tree, "box", [&] { return defineBox(writer, tree); });
  const std::size_t mark = body.mark();
  Term parent;
  const auto openChildren = [&](const std::string& stem, std::int64_t count) {
    if (!parent) return body.openFor(stem, zero(), integer(count));
    const Term first = integer(tree.fan) * parent;
    return body.openFor(stem, first, call("min", {first + integer(tree.fan), integer(count)}));
  };
  int start = 0;
  for (const int count : tree.levels) {
    parent = openChildren("node", count);
    body.openIf(test(boxAt({parent + integer(start)})));
    start += count;
  }
  visit(openChildren("i", std::ssize(rows.table.rows)));
  for (std::size_t i = 0; i <= 2 * tree.levels.size(); ++i) body.close();
  body.release(mark);
}

void visitRowsNear(ShapeWriter& writer, const TreeTable& rows, const Site& site, const Term& reach,
                   double level, const std::function<void(const Term&)>& visit) {
  Body& body = *site.body;
  const auto isNear = [&](const Term& box) {
    return call("isNearBox", {site.point, box, roundedUp(rows.tree.growth * level), reach});
  };
  walkTree(writer, rows, body, isNear, [&](const Term& index) {
    const Term row = body.hold("row", rowAt(writer, rows.table, index));
    body.openIf(isNear(row.member("mat2x3", "box")));
    visit(row);
    body.close();
  });
}

} // namespace sdfc
