#include "compiler/accel/hierarchy/box_tree.hpp"

#include "compiler/accel/hierarchy/lattice.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace sdfc {
namespace {

void arrange(std::span<std::size_t> members, const std::vector<Box>& boxes, std::size_t run,
             std::size_t fan) {
  while (run > 1 && members.size() <= run) run /= fan;
  if (run == 1) return;
  const std::size_t runs = (members.size() + run - 1) / run, first = runs / 2 * run;
  splitByPlace(members, boxes, first);
  arrange(members.first(first), boxes, run, fan);
  arrange(members.subspan(first), boxes, run, fan);
}

/// An order in which every aligned run of `fan`, `fan * fan`, ... boxes lies close together.
std::vector<std::size_t> treeOrder(const std::vector<Box>& boxes, int fan) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::size_t run = 1;
  while (run < boxes.size()) run *= fan;
  arrange(order, boxes, run, fan);
  return order;
}

struct TreeNode {
  Box box;
  bool isLeaf;
  std::size_t link;
};

/// Appends the children of node `parent` of the level above `levels[0]`, each followed by all below it.
void appendChildren(std::span<const std::vector<Box>> levels, std::size_t parent, std::size_t fan,
                    std::vector<TreeNode>& nodes) {
  for (std::size_t i = parent * fan; i < std::min((parent + 1) * fan, levels[0].size()); ++i) {
    const std::size_t at = nodes.size();
    nodes.push_back({levels[0][i], levels.size() == 1, i});
    if (nodes[at].isLeaf) continue;
    appendChildren(levels.subspan(1), i, fan, nodes);
    nodes[at].link = nodes.size() - at - 1;
  }
}

Packed packNodes(const std::vector<TreeNode>& nodes, double step) {
  std::vector<ColumnValues> columns(BoxTree::IsLeaf, {.step = step});
  columns.resize(BoxTree::Link + 1, {.whole = true});
  for (const TreeNode& node : nodes) {
    const Box safe = node.box.grown(0.6 * step);
    for (int i = 0; i < 3; ++i) {
      columns[BoxTree::Low + i].values.push_back(safe.low[i]);
      columns[BoxTree::High + i].values.push_back(safe.high[i]);
    }
    columns[BoxTree::IsLeaf].values.push_back(node.isLeaf ? 1 : 0);
    columns[BoxTree::Link].values.push_back(static_cast<double>(node.link));
  }
  return pack(columns);
}

BoxTree buildTree(const std::vector<Box>& boxes, int fan) {
  BoxTree tree{.fan = fan};
  std::vector<std::vector<Box>> levels;
  do {
    const std::vector<Box>& below = levels.empty() ? boxes : levels.front();
    std::vector<Box> level((below.size() + fan - 1) / fan);
    for (std::size_t i = 0; i < below.size(); ++i) level[i / fan] = hull(level[i / fan], below[i]);
    tree.levels.insert(tree.levels.begin(), static_cast<int>(level.size()));
    levels.insert(levels.begin(), std::move(level));
  } while (tree.levels.front() > fan);

  std::vector<double> leafSizes;
  for (const Box& leaf : levels.back()) leafSizes.push_back(maxOf(leaf.half()));
  std::ranges::sort(leafSizes);
  std::vector<TreeNode> nodes;
  appendChildren(levels, 0, fan, nodes);
  tree.nodeCount = static_cast<int>(nodes.size());
  tree.nodes = packNodes(nodes, leafSizes[leafSizes.size() / 4] / 16);
  return tree;
}

/// Sorts the rows within a run too, so that none moves when the run grows long enough to be split.
void addRuns(std::span<std::size_t> members, const std::vector<Box>& boxes, std::vector<BoxTree::Run>* runs) {
  constexpr std::size_t longestRun = 7;
  if (runs && members.size() <= longestRun) {
    Box all;
    for (const std::size_t i : members) all = hull(all, boxes[i]);
    std::exchange(runs, nullptr)->push_back({roundedOutward(all), members.size()});
  }
  if (members.size() == 1) return;
  const std::size_t first = splitByLattice(members, boxes);
  addRuns(members.first(first), boxes, runs);
  addRuns(members.subspan(first), boxes, runs);
}

TreeTable makePlainTable(Graph& graph, const std::vector<ShapeId>& rows, const std::vector<Box>& boxes,
                         double step) {
  TreeTable made{tabulate(graph, rows, boxes, true, step)};
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  addRuns(order, boxes, &made.tree.runs);
  const auto sort = [&](auto& items) {
    const auto given = items;
    for (std::size_t i = 0; i < order.size(); ++i) items[i] = given[order[i]];
  };
  sort(made.table.rows);
  sort(made.table.kindOfRow);
  sort(made.table.plain.value().rows);
  made.tree.levels = {static_cast<int>(made.tree.runs.size())};
  made.table.index = fmt::format("{} boxes", made.tree.runs.size());
  made.table.plainIndexSlots = 2 * made.tree.runs.size();
  return made;
}

TreeTable makePackedTable(Graph& graph, Bounds& bounds, const std::vector<ShapeId>& rows, double step) {
  const int fan = rows.size() > 2048 ? 8 : 4;
  std::vector<ShapeId> sorted;
  sorted.reserve(rows.size());
  for (const std::size_t row : treeOrder(boxesOf(bounds, rows, 0), fan)) sorted.push_back(rows[row]);
  const std::vector<Box> boxes = boxesOf(bounds, sorted, 0);
  BoxTree tree = buildTree(boxes, fan);
  Table table = tabulate(graph, sorted, boxes, true, step);
  if (table.words() + tree.nodes.words.size() > cost::tableWords && step != precision::exact)
    table = tabulate(graph, std::move(sorted), boxes, true, precision::coarse);
  table.index = fmt::format("a tree of {} nodes", fmt::join(tree.levels, " + "));
  table.indexWords = tree.nodes.words.size();
  table.indexSlots = tree.nodes.slots();
  const std::size_t excess = table.words() - std::min(table.words(), cost::tableWords);
  if (table.paints.packed.width == 1 && excess < table.paints.packed.words.size() / 2)
    table.paintsInCode = excess;
  return {std::move(table), std::move(tree)};
}

} // namespace

void splitByPlace(std::span<std::size_t> members, const std::vector<Box>& boxes, std::size_t count) {
  const Vec3 half = centresOf(members, boxes).half();
  const int axis = half.x == maxOf(half) ? 0 : half.y == maxOf(half) ? 1 : 2;
  const auto place = [&](std::size_t i) { return std::pair(boxes[i].centre()[axis], i); };
  std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(count), {}, place);
  // The order within each side differs between standard libraries, and the output must not.
  std::ranges::sort(members.first(count));
  std::ranges::sort(members.subspan(count));
}

TreeTable makeTreeTable(Graph& graph, Bounds& bounds, const std::vector<ShapeId>& rows, double level,
                        double step) {
  TreeTable made = rows.size() <= mostPlainRows ? makePlainTable(graph, rows, boxesOf(bounds, rows, 0), step)
                                                : makePackedTable(graph, bounds, rows, step);
  for (const ShapeId row : rows)
    made.tree.growth =
        std::max(made.tree.growth, growthBetween(bounds.of(row), bounds.of(row, level), level));
  return made;
}

} // namespace sdfc
