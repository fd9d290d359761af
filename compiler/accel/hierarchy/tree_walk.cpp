#include "compiler/accel/hierarchy/tree_walk.hpp"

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

Callable defineRuns(ShapeWriter& writer, const BoxTree& tree) {
  std::vector<NumberLine> lines;
  lines.reserve(tree.runs.size());
  for (const auto& [box, rows] : tree.runs)
    lines.push_back(
        {{box.low.x, box.low.y, box.low.z, static_cast<double>(rows), box.high.x, box.high.y, box.high.z}});
  const Term i = variable("int", "i");
  const std::vector<Term> numbers = storeLines(
      writer.module, "runs",
      "Runs of rows that lie together: a corner of their box, how many they are, and the other corner.",
      lines)(i);
  writer.module.add(Section::Scene, "struct Run { mat2x3 box; int rows; };");
  Body body;
  const Term box = call("mat2x3", "mat2x3", {numbers[0].swizzle("xyz"), numbers[1].swizzle("xyz")});
  body.give(call("Run", "Run", {box, call("int", {numbers[0][3]})}));
  return writer.define({"Run", writer.module.names.fresh("runAt"), {i}}, std::move(body));
}

void walkRuns(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term&)>& test, const std::function<void(const Term&)>& visit) {
  const Callable& runAt = writer.once(&rows.tree, "runs", [&] { return defineRuns(writer, rows.tree); });
  const std::size_t mark = body.mark();
  const Term first = body.hold("first", integer(0));
  const Term run = body.hold("run", runAt({body.openFor("at", zero(), integer(std::ssize(rows.tree.runs)))}));
  const Term end = first + run.member("int", "rows");
  body.openIf(test(run.member("mat2x3", "box")));
  visit(body.openFor("i", first, end));
  body.close();
  body.close();
  body.assign(first, end);
  body.close();
  body.release(mark);
}

} // namespace

void walkTree(ShapeWriter& writer, const TreeTable& rows, Body& body,
              const std::function<Term(const Term&)>& test, const std::function<void(const Term&)>& visit,
              const std::optional<RowList>& list) {
  if (rows.table.plain) return walkRuns(writer, rows, body, test, visit);
  const BoxTree& tree = rows.tree;
  const Callable& nodeAt = writer.once(&tree, "node", [&] { return defineNode(writer, tree); });
  const auto visitRange = [&](const Term& first, const Term& end) { forEachListed(body, first, end, visit); };
  const auto visitNode = [&](const Term& at, const auto& visitLeaf) {
    const Term node = body.hold("node", nodeAt({at}));
    const Term isLeaf = node.member("bool", "isLeaf"), link = node.member("int", "link");
    const Term isOpen = body.hold("isOpen", test(node.member("mat2x3", "box")));
    body.openIf(infix(isOpen, "&&", isLeaf));
    const Term first = body.hold("first", integer(tree.fan) * link);
    visitLeaf(first, body.hold("after", call("min", {first + integer(tree.fan),
                                                     integer(std::ssize(rows.table.rows))})));
    body.close();
    body.openIf(logicalNot(infix(isOpen, "||", isLeaf)));
    body.assign(at, at + link);
    body.close();
  };

  const std::size_t mark = body.mark();
  if (!list) {
    visitNode(body.openFor("at", zero(), integer(tree.nodeCount)), visitRange);
  } else {
    // Both ways share one visit, which a driver would otherwise compile twice.
    const Term isListed = infix(list->count, ">=", integer(0));
    const Term turns = body.hold("turns", choose(isListed, list->count, integer(tree.nodeCount)));
    const Term at = body.openFor("at", zero(), turns), range = body.hold("rows", call("ivec2", {integer(0)}));
    body.openIf(isListed);
    body.assign(range, list->next + call("ivec2", {integer(0), integer(1)}));
    body.otherwise();
    visitNode(at, [&](const Term& first, const Term& end) {
      body.assign(range, call("ivec2", {first, end}));
    });
    body.close();
    visitRange(range[0], range[1]);
  }
  body.close();
  body.release(mark);
}

void visitRowsNear(ShapeWriter& writer, const TreeTable& rows, const Scope& scope, const Term& reach,
                   const Term& margin, const std::function<void(const Term&)>& visit) {
  Body& body = *scope.body;
  const auto isNear = [&](const Term& box) { return call("isNearBox", {scope.point, box, margin, reach}); };
  walkTree(writer, rows, body, isNear, [&](const Term& index) {
    const Term row = body.hold("row", rowAt(writer, rows.table, index));
    body.openIf(isNear(row.member("mat2x3", "box")));
    visit(row);
    body.close();
  });
}

} // namespace sdfc
