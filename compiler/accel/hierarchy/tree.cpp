// A table under a tree of boxes, for operands in any order.
#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/hierarchy/tree_walk.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/moving_rows.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/fold.hpp"

namespace sdfc {
namespace {

struct TreeLayout final : GroupLayout {
  explicit TreeLayout(TreeTable made) : rows(std::move(made)) {}

  void fold(Fold& fold) const override {
    fold.addOperands(0, fold.node.children.size());
    fold.start();
    visitRowsNear(fold.writer, rows, fold.scope, fold.reach(), roundedUp(rows.tree.growth * fold.node.level),
                  [&](const Term& row) { fold.add(rowValue(fold.writer, rows.table, row, fold.scope)); });
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    printer.operands(node, rows.table, node.children.size());
  }
  Table* table() override { return &rows.table; }

  TreeTable rows;
};

/// How many rows one evaluation reads. Boxes that hold moving rows for all time may overlap much.
double rowsRead(const Group& group) {
  constexpr double usual = 3;
  if (group.planner.buffersLeft() == 0 || !anyMoves(group.planner.graph, group.rows)) return usual;
  const auto volume = [](const Box& box) { return box.half().x * box.half().y * box.half().z; };
  Box all;
  double covered = 0;
  for (const Box& box : boxesOf(group.planner.bounds, group.rows, group.request.level)) {
    all = hull(all, box);
    covered += volume(box);
  }
  return std::fmax(usual, covered / volume(all));
}

} // namespace

std::optional<Bid> bidTree(const Group& group) {
  if (!group.takesAnyOrder()) return std::nullopt;
  Planner& planner = group.planner;
  const auto layout = std::make_shared<TreeLayout>(
      makeTreeTable(planner.graph, planner.bounds, group.rows, group.request.level, group.rounding()));
  const auto& [table, tree] = layout->rows;
  return Bid{layout,
             cost::ofTreeWalk(tree.fan, tree.levels.size()) +
                 rowsRead(group) * planner.rowCost(table, group.joinCost),
             cost::cellLookup + cost::rowVisit};
}

} // namespace sdfc
