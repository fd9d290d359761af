#include "compiler/accel/hierarchy/tree_walk.hpp"

#include "compiler/analysis/rounding.hpp"

namespace sdfc {
namespace {

constexpr std::string_view nodeStruct =
    "// A leaf's link is its number among the leaves. Any other node's is how many nodes are below it.\n"
    "struct TreeNode { mat2x3 box; bool isLeaf; int link; };";

Callable defineNode(ShapeWriter& writer, const BoxTree& tree) {
  const Term i = variable("int", "i");
  Body body;
  PackedReader nodes(writer.buffers, tree.nodes, "treeNodes", i, body);
  writer.module.add(Section::Scene, nodeStruct);
  const Term low = body.hold("low", nodes.vector(BoxTree::Low));
  const Term box = call("mat2x3", "mat2x3", {low, body.hold("high", nodes.vector(BoxTree::High))});
  const Term isLeaf = infix(nodes.whole(BoxTree::IsLeaf), "!=", integer(0));
  body.give(call("TreeNode", "TreeNode", {box, isLeaf, nodes.whole(BoxTree::Link)}));
  return writer.define({"TreeNode",
                        writer.module.names.fresh("treeNode"),
                        {i},
                        "The tree over a table's rows. Each node comes just before those below it."},
                       std::move(body));
}

} // namespace

void walkTree(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term&)>& test, const std::function<void(const Term&)>& visit) {
  const BoxTree& tree = rows.tree;
  const Callable& nodeAt = writer.once(&tree, "node", [&] { return defineNode(writer, tree); });
  const std::size_t mark = body.mark();
  const Term at = body.openFor("at", zero(), integer(tree.nodeCount)), node = body.hold("node", nodeAt({at}));
  const Term isLeaf = node.member("bool", "isLeaf"), link = node.member("int", "link");
  const Term isOpen = body.hold("isOpen", test(node.member("mat2x3", "box")));
  body.openIf(infix(isOpen, "&&", isLeaf));
  const Term firstRow = integer(tree.fan) * link;
  const Term endRow = call("min", {firstRow + integer(tree.fan), integer(std::ssize(rows.table.rows))});
  visit(body.openFor("i", firstRow, endRow));
  body.close();
  body.close();
  body.openIf(logicalNot(infix(isOpen, "||", isLeaf)));
  body.assign(at, at + link);
  body.close();
  body.close();
  body.release(mark);
}

void visitRowsNear(ShapeWriter& writer, const TreeTable& rows, const Scope& scope, const Term& reach,
                   double level, const std::function<void(const Term&)>& visit) {
  Body& body = *scope.body;
  const auto isNear = [&](const Term& box) {
    return call("isNearBox", {scope.point, box, roundedUp(rows.tree.growth * level), reach});
  };
  walkTree(writer, rows, body, isNear, [&](const Term& index) {
    const Term row = body.hold("row", rowAt(writer, rows.table, index));
    body.openIf(isNear(row.member("mat2x3", "box")));
    visit(row);
    body.close();
  });
}

} // namespace sdfc
