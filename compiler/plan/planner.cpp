#include "compiler/plan/planner.hpp"

#include "compiler/passes/optimize.hpp"
#include "compiler/plan/buried.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/lids.hpp"
#include "compiler/plan/stats.hpp"
#include "compiler/plan/step_bound.hpp"
#include "compiler/plan/unsquash.hpp"
#include "compiler/plan/window.hpp"

namespace sdfc {
namespace {

void budgetSteps(const Scene& scene, Plan& plan, double flattening) {
  double slowest = std::sqrt(flattening);
  for (const PlanNode& node : plan.nodes)
    if (const auto& bound = node.stepBound)
      slowest =
          std::max(slowest, bound->slope + 4 * bound->perDistance * plan.look.size + 30 * bound->perSecond);
  const int factor = static_cast<int>(std::ceil(std::min(slowest / 2, 8.0)));
  plan.look.steps = scene.quality.steps.value_or(400 * factor);
  plan.look.shadowSteps = scene.quality.shadowSteps.value_or(160 * factor);
}

} // namespace

bool isSteep(const Plan& plan) {
  return std::ranges::any_of(plan.nodes, [](const PlanNode& node) { return node.stepBound.has_value(); });
}

Plan makePlan(Scene& scene, const PlanOptions& options) {
  const bool drawsSolids = options.forRays && !options.showsField;
  Plan plan{.reshaped = drawsSolids && unsquash(scene), .optimized = options.optimize};
  // These come from the optimized scene either way, so that optimizing cannot change the picture.
  const ShapeId given = scene.root;
  if (!options.optimize) optimize(scene);
  plan.look = chooseLook(scene);
  std::set<ShapeId> lidded = drawsSolids ? liddedCuts(scene, plan.look) : std::set<ShapeId>();
  plan.hasLids = !lidded.empty();
  if (drawsSolids) plan.startsInside = options.hostCamera || checkCamera(scene, plan.look, plan.warnings);
  if (options.forRays) warnOfBuriedLamps(scene, plan.warnings);
  scene.root = given;

  if (!options.forRays) plan.look.band = std::max(plan.look.band, plan.look.size / 8);
  if (options.showsField) plan.look.band = 2 * plan.look.size;
  Planner planner(scene, options, plan, std::move(lidded));
  planner.planRoot();
  budgetSteps(scene, plan, planner.slopes.flattening(scene.root));
  warnIfTooBig(plan);
  return plan;
}

double Planner::flatCost(ShapeId id) {
  if (const auto found = flatCosts.find(id); found != flatCosts.end()) return found->second;
  double total = cost::ofOperation(graph, graph[id]);
  for (const ShapeId child : graph[id].children) total += flatCost(child);
  return flatCosts[id] = total;
}

bool Planner::holdsLid(ShapeId id) {
  if (lidded.empty()) return false;
  if (const auto found = holdsLids.find(id); found != holdsLids.end()) return found->second;
  return holdsLids[id] = lidded.contains(id) || std::ranges::any_of(graph[id].children, [&](ShapeId child) {
                           return holdsLid(child);
                         });
}

const PlanNode* Planner::addNode(PlanNode node) {
  const bool isPlain = (!node.layout || node.form == plainForm) && !node.stepBound && !node.window;
  if (!isPlain) return &plan.nodes.emplace_back(std::move(node));
  const PlanNode*& known = plainNodes[{node.id, node.children}];
  if (!known) known = &plan.nodes.emplace_back(std::move(node));
  return known;
}

const PlanNode* Planner::planShape(ShapeId id, Demand demand) {
  const Shape& shape = graph[id];
  demand.exact = demand.exact || lidded.contains(id);
  const std::tuple key{
      id, demand.level, bounds.ranges.context(shape.reads), demand.exposed, demand.byRays, demand.exact};
  const bool isKept = shape.nodes > 4;
  if (const auto found = isKept ? planned.find(key) : planned.end(); found != planned.end())
    return found->second;

  PlanNode node{.id = id, .shape = &shape};
  node.cost = node.size = cost::ofOperation(graph, shape);
  if (demand.exposed && !shape.op->keepsDistances(slopes, id) && !options.showsField) {
    node.stepBound = boundSteps(scene, bounds, slopes, id, plan.look, plan.warnings);
    demand.exposed = false;
  }
  planOperands(node, demand);
  const PlanNode* added = addNode(std::move(node));
  if (isKept) planned.emplace(key, added);
  return added;
}

void Planner::planOperands(PlanNode& node, Demand demand) {
  const Shape& shape = *node.shape;
  node.level = demand.level = bounds.operandLevel(node.id, demand.level);
  demand.byRays = demand.byRays && !node.stepBound && (isUnion(shape) || isPaint(shape));
  if (isCombination(shape)) return planGroup(node, demand);

  if (isRepeat(shape)) {
    node.window = planWindow(bounds, node.id, demand.level);
    demand.level = node.window->level;
    node.visits = copiesVisited(bounds, shape, *node.window);
  }
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  for (const ShapeId child : shape.children) {
    node.children.push_back(planShape(child, demand));
    node.cost += node.visits * node.children.back()->cost;
    node.size += node.children.back()->size;
  }
}

} // namespace sdfc
