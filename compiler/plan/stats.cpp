#include "compiler/plan/stats.hpp"

#include "compiler/analysis/unbounded.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <set>

namespace sdfc {
namespace {

GroupStats withTable(GroupStats group, const Table& table) {
  group.rows = table.rows.size();
  group.kinds = table.patterns.size();
  group.tableBytes = 4 * table.words();
  return group;
}

double codeSizeOf(const Plan& plan) {
  double size = plan.shapes ? plan.shapes->size : 0;
  for (const Region& layer : plan.matter.glass) size += layer.node->size;
  for (const auto& traversal : plan.traversals) size += traversal->size;
  return size;
}

double flatCostOf(const Graph& graph, ShapeId root, const Plan& plan) {
  std::map<ShapeId, double> visits;
  for (const PlanNode& node : plan.nodes)
    if (isRepeat(*node.shape)) visits[node.id] = node.visits;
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

/// The repeats, one inside another, that between them try the most copies.
struct RepeatNest {
  int depth = 0;
  double mostCopies = 1, usualCopies = 1;
};

void warnOfNestedRepeats(const Scene& scene, Plan& plan) {
  // A node comes after its operands.
  std::unordered_map<const PlanNode*, RepeatNest> nests;
  std::optional<Problem> outermost;
  for (const PlanNode& node : plan.nodes) {
    RepeatNest nest;
    for (const PlanNode* child : node.children)
      if (const auto inner = nests.find(child);
          inner != nests.end() && inner->second.mostCopies > nest.mostCopies)
        nest = inner->second;
    if (node.mostVisits > 1) {
      ++nest.depth;
      nest.usualCopies *= node.visits;
      nest.mostCopies *= node.mostVisits;
      if ((nest.depth >= 4 && nest.mostCopies > 1000) || (nest.depth >= 2 && nest.usualCopies > 1000))
        outermost = Problem{
            scene.graph.origin(node.id).span,
            fmt::format("this will be slow to draw: {} nested repeats may try {} copies at each step",
                        nest.depth, withCommas(static_cast<std::uint64_t>(std::min(nest.mostCopies, 1e18)))),
            "nest fewer, or keep each copy clear of its neighbours; `symmetry` tries only one copy"};
    }
    if (nest.depth > 0) nests[&node] = nest;
  }
  if (outermost) plan.warnings.push_back(*outermost);
}

} // namespace

Stats statsOf(const Scene& scene, const Plan& plan) {
  const Graph& graph = scene.graph;
  Stats stats{.shapes = graph[scene.root].primitives,
              .flatCost = flatCostOf(graph, scene.root, plan),
              .codeSize = codeSizeOf(plan),
              .tableBytes = 4 * plan.tableWords + 16 * plan.plainSlots};
  if (plan.shapes) stats.cost = plan.shapes->cost;
  for (const Region& layer : plan.matter.glass) stats.cost += layer.node->cost;
  if (plan.matter.lights) stats.cost += plan.matter.lights->node->cost;
  for (const auto& traversal : plan.traversals) {
    stats.cost += traversal->cost;
    if (const Table* table = traversal->table)
      stats.groups.push_back(
          withTable({graph.origin(table->rows.front()).span, "union", table->rows.size(), "tree"}, *table));
  }

  constexpr std::size_t fewOperands = 4;
  for (const PlanNode& node : plan.nodes) {
    const Shape& shape = *node.shape;
    if (isCombination(shape) && (node.form != plainForm || shape.children.size() > fewOperands)) {
      const Span span = graph.origin(node.id).span;
      const GroupStats group{span.file == Span::noFile ? graph.origin(shape.child()).span : span,
                             std::string(shape.name()), shape.children.size(), std::string(node.form)};
      const Table* table = node.acceleration ? node.acceleration->table() : nullptr;
      stats.groups.push_back(table ? withTable(group, *table) : group);
    }
    if (const auto& bound = node.stepBound; bound && bound->slope > 1)
      stats.slowParts.push_back({graph.origin(bound->cause).span, std::string(graph[bound->cause].name()),
                                 bound->slope, bound->proven});
  }
  Bounds bounds(scene, {});
  for (const auto& [id, span] : findUnbounded(bounds, scene.root))
    stats.unbounded.push_back({span, std::string(graph[id].name())});
  return stats;
}

void warnIfTooBig(const Scene& scene, Plan& plan) {
  warnOfNestedRepeats(scene, plan);
  constexpr double mostCode = 10 * cost::comfortableCode;
  if (codeSizeOf(plan) > mostCode)
    plan.warnings.push_back(
        {{},
         fmt::format("the shader is likely too big for a browser: its field has about {:.0f} instructions",
                     codeSizeOf(plan)),
         plan.optimized ? "shapes that differ only in their numbers share code, and a `repeat` has one copy"
                        : "leave out -O0"});
}

} // namespace sdfc
