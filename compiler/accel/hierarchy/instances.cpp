// A table at the top of the scene. Each ray walks its tree once, and marches the rows one by one.

#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/hierarchy/columns.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/steps.hpp"
#include "compiler/shader/tables.hpp"
#include "compiler/shader/trace.hpp"

namespace sdfc {
namespace {

struct Instances final : Traversal {
  explicit Instances(TreeTable made) : rows(std::move(made)) {
    table = &rows.table;
    marchesParts = true;
  }

  void meet(ShapeWriter& writer, const Tracing& trace, Body& caller) const override {
    writer.use(Section::Marching, "accel/hierarchy/instances");
    const auto& [kind, ray, width, subset, end, part, lit, samples] = trace;
    Body body;
    const Term segment =
        body.hold("segment", call("segmentOf", {kind, ray, end, width, roundedUp(rows.tree.growth)}));
    const auto crosses = [&](const Term& box) { return call("crossesBox", {segment, box}); };
    const auto visit = [&](const Term& index) {
      body.run(call("meetInstance", {trace.kind, trace.ray, trace.width, trace.subset, index, segment,
                                     trace.end, trace.part, trace.lit, trace.samples}));
    };
    std::optional<RowList> list;
    if (writer.plan.buffers.listsColumns) list = columnList(writer, columns, rows, segment, body);
    walkTree(writer, rows, body, crosses, visit, list);
    const Function function{
        "void",
        "meetInstances",
        {kind, ray, width, subset, {end, "inout"}, {part, "inout"}, {lit, "inout"}, {samples, "inout"}}};
    writer.module.add(Section::Marching, function, std::move(body));
    caller.run(function({kind, ray, width, subset, end, part, lit, samples}));
  }

  Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const override {
    Body& body = *scope.body;
    const Term band = writer.exprs.shared(Section::Scene, "exactWithin", roundedDown(writer.plan.look.band),
                                          "farther out, `map` may understate");
    Term d = body.hold("d", total);
    visitRowsNear(writer, rows, scope, d - band, roundedUp(rows.tree.growth) * band, [&](const Term& row) {
      body.assign(d, call("min", {d, safely(writer.plan, body, rowValue(writer, rows.table, row, scope))}));
    });
    return d;
  }

  void describe(PlanPrinter& printer) const override {
    printer.under("marched one by one:", [&] { printer.table(rows.table); });
  }

  std::vector<std::pair<std::string, Term>> subsetFields() const override {
    return {{"row", call("Instance", "instanceRow", {integer(0)})}};
  }
  Term fieldOfPart(ShapeWriter& writer, const Term& subset, const Term& p) const override {
    const Term row = subset.member(rowAt(writer, rows.table, integer(0))->type, "row");
    return rowValue(writer, rows.table, row, {.point = p});
  }
  Term surfaceOfPart(ShapeWriter& writer, const Term& id, const Scope& scope) const override {
    return rowValue(writer, rows.table, rowAt(writer, rows.table, call("int", {id})), scope);
  }

  TreeTable rows;
  Columns columns;
};

} // namespace

std::shared_ptr<Traversal> takeInstances(Planner& planner, std::vector<ShapeId>& members,
                                         const Request& top) {
  const std::string& form = planner.options.form;
  Graph& graph = planner.graph;
  if ((!form.empty() && form != "tree") || members.size() < 2) return nullptr;
  const Planner::Split split =
      planner.splitOperands(graph[graph.add({.op = &ops::unite, .children = members})], top.level);
  if (!planner.wantsTable(split) || (form.empty() && planner.outrunBoxes(split.rows))) return nullptr;

  const bool exact = planner.holdCuts(split.rows);
  const auto made = std::make_shared<Instances>(makeTreeTable(graph, planner.bounds, split.rows, top.level,
                                                              exact ? precision::exact : precision::fine));
  auto& [table, tree] = made->rows;
  if (!planner.hasRoomFor(table, split)) return nullptr;
  planner.countMovingRows(split.rows);
  planner.planPatterns(table, {.level = top.level, .exposed = true, .scale = top.scale, .exact = exact});
  members = split.inlined;
  // Paths have no occlusion, and their shadows go every way.
  if (planner.plan.room != Room::OneTab && planner.options.isLit && !planner.plan.look.tracesPaths &&
      !table.plain) {
    made->columns = planColumns(planner, made->rows);
    planner.plan.buffers.listsColumns = made->columns.margin > 0;
  }

  made->nodes = table.kindNodes;
  for (const PlanNode* kind : table.kindNodes) made->size += kind->size;
  made->cost = cost::ofTreeWalk(tree.fan, tree.levels.size()) / cost::evaluationsPerRay;
  for (const int kind : table.kindOfRow)
    made->cost += table.kindNodes[kind]->cost / static_cast<double>(table.rows.size());
  return made;
}

} // namespace sdfc
