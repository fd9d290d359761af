#include "compiler/plan/stats.hpp"

#include "compiler/plan/cost.hpp"

#include <fmt/format.h>

#include <set>

namespace sdfc {
namespace {

std::string operationOf(const Shape& shape) {
  return std::string(shape.primitive ? shape.primitive->name : kindName(shape.kind));
}

GroupStats withTable(GroupStats group, const Table& table) {
  group.rows = table.rows.size();
  group.kinds = table.patterns.size();
  group.tableBytes = 4 * table.words();
  return group;
}

double codeSizeOf(const Plan& plan) {
  double size = plan.solids < 0 ? 0 : plan.nodes[plan.solids].size;
  if (plan.parts >= 0)
    for (const int kind : plan.tables[plan.parts].kindNodes) size += plan.nodes[kind].size;
  return size;
}

std::size_t tableBytesOf(const Plan& plan) {
  std::size_t bytes = 0;
  for (const Table& table : plan.tables) bytes += 4 * table.words();
  return bytes;
}

/// Finds the shapes that make the scene endless: those that are, though none of their operands is.
void findUnbounded(Bounds& bounds, ShapeId id, std::set<ShapeId>& seen, std::vector<UnboundedPart>& found) {
  const auto isEndless = [&](ShapeId shape) {
    return !bounds.of(shape).finite() && !bounds.of(shape).empty();
  };
  if (!isEndless(id) || !seen.insert(id).second) return;
  const Shape& shape = bounds.graph[id];
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  if (std::ranges::none_of(shape.children, isEndless))
    found.push_back({bounds.graph.origin(id).span, operationOf(shape)});
  for (const ShapeId child : shape.children) findUnbounded(bounds, child, seen, found);
}

double flatCostOf(const Graph& graph, ShapeId root, const Plan& plan) {
  std::map<ShapeId, double> visits;
  for (const PlanNode& node : plan.nodes)
    if (node.window) visits[node.shape] = node.visits;
  std::vector<double> costs(static_cast<std::size_t>(root) + 1);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const Shape& shape = graph[static_cast<ShapeId>(i)];
    for (const ShapeId child : shape.children) costs[i] += costs[static_cast<std::size_t>(child)];
    if (const auto repeat = visits.find(static_cast<ShapeId>(i)); repeat != visits.end())
      costs[i] *= repeat->second;
    costs[i] += cost::ofOperation(graph, shape);
  }
  return costs.back();
}

} // namespace

Stats statsOf(const Scene& scene, const Plan& plan) {
  const Graph& graph = scene.graph;
  Stats stats{.shapes = graph[scene.root].primitives,
              .flatCost = flatCostOf(graph, scene.root, plan),
              .codeSize = codeSizeOf(plan),
              .tableBytes = tableBytesOf(plan)};
  if (plan.solids >= 0) stats.cost = plan.nodes[plan.solids].cost;
  for (const Ground& ground : plan.grounds) stats.cost += plan.nodes[ground.node].cost;
  if (plan.parts >= 0) {
    const Table& table = plan.tables[plan.parts];
    for (const int kind : table.kindOfRow)
      stats.cost += plan.nodes[table.kindNodes[kind]].cost / static_cast<double>(table.rows.size());
    stats.cost += cost::ofTreeWalk(table.tree->fan, table.tree->levels.size()) / cost::evaluationsPerRay;
    stats.groups.push_back(
        withTable({graph.origin(table.rows.front()).span, "union", table.rows.size(), "tree"}, table));
  }

  constexpr std::size_t fewOperands = 4;
  for (const PlanNode& node : plan.nodes) {
    const Shape& shape = graph[node.shape];
    if (node.form != GroupForm::Flat || shape.children.size() > fewOperands) {
      const Span span = graph.origin(node.shape).span;
      const GroupStats group{span.file == Span::noFile ? graph.origin(shape.child()).span : span,
                             operationOf(shape), shape.children.size(),
                             std::string(groupFormNames.at(static_cast<std::size_t>(node.form)))};
      stats.groups.push_back(node.table < 0 ? group : withTable(group, plan.tables[node.table]));
    }
    if (const auto& slow = node.slowdown; slow && slow->slope > 1)
      stats.slowParts.push_back(
          {graph.origin(slow->cause).span, operationOf(graph[slow->cause]), slow->slope, slow->proven});
  }
  Bounds bounds(scene, {});
  std::set<ShapeId> seen;
  findUnbounded(bounds, scene.root, seen, stats.unbounded);
  return stats;
}

void warnIfTooBig(Plan& plan) {
  constexpr double mostCode = 10 * cost::comfortableCode;
  constexpr std::size_t mostTableBytes = 76 << 10;
  if (codeSizeOf(plan) > mostCode)
    plan.warnings.push_back(
        {{},
         fmt::format("the shader is likely too big for a browser: its field has about {:.0f} instructions",
                     codeSizeOf(plan)),
         plan.optimized ? "shapes that differ only in their numbers share code, and a `repeat` has one copy"
                        : "leave out -O0"});
  else if (tableBytesOf(plan) > mostTableBytes)
    plan.warnings.push_back({{},
                             fmt::format("the shader is likely too big for a browser: its tables take {} KiB",
                                         tableBytesOf(plan) >> 10),
                             "a `repeat` with a function of the cell varies its copies without a table"});
}

} // namespace sdfc
