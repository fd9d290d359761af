#include "compiler/plan/planner.hpp"

#include "compiler/passes/optimize.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/slowdown.hpp"
#include "compiler/plan/stats.hpp"
#include "compiler/plan/window.hpp"

namespace sdfc {
namespace {

void budgetSteps(const Scene& scene, Plan& plan, double flattening) {
  double slowest = std::sqrt(flattening);
  for (const PlanNode& node : plan.nodes)
    if (node.slowdown)
      slowest = std::max(slowest, node.slowdown->slope + 4 * node.slowdown->perDistance * plan.look.size +
                                      30 * node.slowdown->perSecond);
  const int factor = static_cast<int>(std::ceil(std::min(slowest / 2, 8.0)));
  plan.look.steps = scene.quality.steps.value_or(400 * factor);
  plan.look.shadowSteps = scene.quality.shadowSteps.value_or(160 * factor);
}

} // namespace

bool isSteep(const Plan& plan) {
  return std::ranges::any_of(plan.nodes, [](const PlanNode& node) { return node.slowdown.has_value(); });
}

Plan makePlan(Scene& scene, const PlanOptions& options) {
  // The look comes from the optimized scene either way, so that optimizing cannot change it.
  const ShapeId given = scene.root;
  if (!options.optimize) optimize(scene);
  Plan plan{.look = chooseLook(scene), .optimized = options.optimize};
  scene.root = given;
  if (!options.forRays) plan.look.band = std::max(plan.look.band, plan.look.size / 8);
  if (options.showsField) plan.look.band = 2 * plan.look.size;
  Planner(scene, options, plan).planRoot();
  Bounds bounds(scene, {});
  budgetSteps(scene, plan, Slopes(bounds).flattening(scene.root));
  warnIfTooBig(plan);
  if (options.forRays) warnOfBuriedLamps(scene, plan.warnings);
  return plan;
}

double Planner::flatCost(ShapeId id) {
  if (const auto found = flatCosts.find(id); found != flatCosts.end()) return found->second;
  double total = cost::ofOperation(graph, graph[id]);
  for (const ShapeId child : graph[id].children) total += flatCost(child);
  return flatCosts[id] = total;
}

bool Planner::keepsDistances(ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.kind == ShapeKind::Scale)
    return graph[shape.args[0]].width == 1 && !slopes.mayBeSteep(id) && slopes.flattening(id) == 1;
  return shape.kind == ShapeKind::Union || shape.kind == ShapeKind::Choice || isRigid(shape.kind) ||
         isPaint(shape.kind);
}

int Planner::addNode(PlanNode node) {
  const int next = static_cast<int>(plan.nodes.size());
  if (node.form == GroupForm::Flat && !node.slowdown && !node.window) {
    const auto [entry, isNew] = plainNodes.try_emplace({node.shape, node.children}, next);
    if (!isNew) return entry->second;
  }
  plan.nodes.push_back(std::move(node));
  return next;
}

int Planner::planShape(ShapeId id, Place place) {
  const Shape& shape = graph[id];
  const std::tuple key{id, place.level, bounds.ranges.context(shape.reads), place.exposed, place.aimable};
  const bool isKept = shape.nodes > 4;
  if (const auto found = isKept ? planned.find(key) : planned.end(); found != planned.end())
    return found->second;

  PlanNode node{.shape = id};
  node.cost = node.size = cost::ofOperation(graph, shape);
  if (place.exposed && !keepsDistances(id) && !options.showsField) {
    node.slowdown = planSlowdown(scene, bounds, slopes, id, plan.look, plan.warnings);
    place.exposed = false;
  }
  planOperands(node, place);
  const int index = addNode(std::move(node));
  if (isKept) planned.emplace(key, index);
  return index;
}

void Planner::planOperands(PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  node.level = place.level = bounds.operandLevel(node.shape, place.level);
  place.aimable = place.aimable && !node.slowdown && (isUnion(shape.kind) || isPaint(shape.kind));
  if (isCombination(shape.kind) && options.optimize) return planGroup(node, place);

  if (shape.kind == ShapeKind::Repeat || shape.kind == ShapeKind::RepeatRadial) {
    node.window = planWindow(bounds, node.shape, place.level);
    place.level = node.window->level;
    node.visits = copiesVisited(bounds, shape, *node.window);
  }
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  for (const ShapeId child : shape.children) {
    node.children.push_back(planShape(child, place));
    node.cost += node.visits * plan.nodes[node.children.back()].cost;
    node.size += plan.nodes[node.children.back()].size;
  }
}

} // namespace sdfc
