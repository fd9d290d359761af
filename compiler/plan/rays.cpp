// The planner's work at the top of the scene: what a ray can settle once, rather than at every step.
#include "compiler/passes/placement.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/tree.hpp"

#include <numbers>

namespace sdfc {

void Planner::planRoot() {
  const Place top{.level = plan.look.band,
                  .exposed = true,
                  .aimable = options.optimize && options.forRays && !options.showsField};
  if (!top.aimable) {
    plan.solids = planShape(scene.root, top);
    return;
  }
  const Shape& root = graph[scene.root];
  std::vector<ShapeId> members;
  for (const ShapeId member : root.kind == ShapeKind::Union ? root.children : std::vector{scene.root}) {
    if (const auto ground = asGround(member))
      plan.grounds.push_back(*ground);
    else
      members.push_back(member);
  }
  members = takeParts(members);
  if (members.empty()) return;
  plan.solids = planShape(graph.add({.kind = ShapeKind::Union, .children = std::move(members)}), top);
  plan.relaxed = plan.nodes[plan.solids].cost > cost::relaxingPays;
  plan.relayed = canRelay() && plan.nodes[plan.solids].size > cost::relayPays;
  addAims(plan.solids, 0, plan.aims);
  const auto isEndless = [](const Aim& aim) {
    return aim.box.empty() || minOf(aim.box.high - aim.box.low) == infinity;
  };
  if (plan.bits == 0 && std::ranges::any_of(plan.aims, isEndless)) plan.aims.clear();
  plan.aimGrowth = roundedUp(plan.aimGrowth);
}

bool Planner::canRelay() const {
  return plan.parts < 0 && plan.look.occlusionSamples > 0 && scene.quality.shadowSteps != 0;
}

std::optional<Ground> Planner::asGround(ShapeId id) {
  const Shape* shape = &graph[id];
  while (isPaint(shape->kind)) shape = &graph[shape->child()];
  std::optional<ExprId> moved;
  if (shape->kind == ShapeKind::Translate) {
    moved = shape->args[0];
    shape = &graph[shape->child()];
  }
  Vec4 turn = noTurn;
  if (shape->kind == ShapeKind::Turn) {
    turn = graph[shape->args[0]].value;
    shape = &graph[shape->child()];
  }
  if (shape->primitive != &primitiveNamed("plane") || !graph.isConstant(shape->args[0])) return std::nullopt;
  const ExprId normal = graph.constant(turned(turn, Vec3(graph[shape->args[0]].value)));
  const ExprId offset =
      moved ? graph.apply(Op::Add, {shape->args[1], graph.apply(Op::Dot, {normal, *moved})}) : shape->args[1];
  return Ground{planShape(id, {.level = plan.look.band}), normal, offset};
}

std::vector<ShapeId> Planner::takeParts(const std::vector<ShapeId>& members) {
  if (options.form == GroupForm::Grid || members.size() < 2) return members;
  const Split split =
      splitOperands(graph[graph.add({.kind = ShapeKind::Union, .children = members})], plan.look.band);
  if (!wantsTable(split)) return members;
  plan.parts = addTable(makeTreeTable(graph, bounds, split.rows, plan.look.band),
                        {.level = plan.look.band, .exposed = true});
  return split.inlined;
}

/// `level` is where the node moves the scene's surface.
void Planner::addAims(int index, double level, std::vector<Aim>& aims) {
  PlanNode& node = plan.nodes[index];
  const Shape& shape = graph[node.shape];
  if (isPaint(shape.kind)) return addAims(node.children[0], level, aims);
  if (node.form == GroupForm::Masks)
    return addAims(node, node.steps, bounds.operandLevel(node.shape, level), aims);
  const std::size_t before = aims.size();
  const int bitsBefore = plan.bits;
  if (shape.kind == ShapeKind::Union && node.form == GroupForm::Flat)
    for (const int child : node.children) addAims(child, level, aims);
  if (plan.bits > bitsBefore) return;
  aims.resize(before);
  addLeafAim(node.shape, level, level + plan.look.band, aims);
}

void Planner::addAims(const PlanNode& node, std::vector<Step>& steps, double level, std::vector<Aim>& aims) {
  std::vector<Aim> found;
  for (Step& step : steps) {
    if (step.operand >= 0) {
      if (graph[node.shape].kind == ShapeKind::Union)
        addAims(node.children[step.operand], level, found);
      else
        addLeafAim(plan.nodes[node.children[step.operand]].shape, level, node.level, found);
      continue;
    }
    // A node that stands twice at the top keeps its bits.
    if (step.bit < 0) step.bit = plan.bits++;
    Aim aim{.bit = step.bit};
    addAims(node, step.inner, level, aim.inner);
    for (const Aim& inner : aim.inner) aim.box = hull(aim.box, inner.box);
    if (aim.inner.size() == 1 && aim.inner[0].bit < 0) aim = Aim(aim.inner[0]);
    aim.bit = step.bit;
    if (std::ranges::all_of(aim.inner, [](const Aim& inner) { return inner.bit < 0; })) aim.inner.clear();
    found.push_back(std::move(aim));
  }
  if (found.size() == 1) return aims.push_back(found[0]);
  Aim untested;
  for (Aim& aim : found) {
    if (aim.bit < 0)
      untested.box = hull(untested.box, aim.box);
    else
      aims.push_back(std::move(aim));
  }
  if (!untested.box.empty()) aims.push_back(untested);
}

void Planner::addLeafAim(ShapeId id, double level, double fullLevel, std::vector<Aim>& aims) {
  Box box = bounds.of(id, level);
  const Box full = bounds.of(id, fullLevel);
  const double growth = growthBetween(box, full, plan.look.band);
  // One box that grows fast would widen all the others, so it starts at its widest instead.
  constexpr double fastestGrowth = 2;
  if (growth > fastestGrowth || box.empty())
    box = full;
  else
    plan.aimGrowth = std::max(plan.aimGrowth, growth);
  if (box.empty()) return;
  Aim& aim = aims.emplace_back(Aim{roundedOutward(box)});

  while (isPaint(graph[id].kind)) id = graph[id].child();
  if (graph[id].kind != ShapeKind::Translate) return;
  const ShapeId moved = graph[id].child();
  const bool isSphere = graph[moved].primitive == &primitiveNamed("sphere");
  const double radius =
      isSphere ? bounds.of(moved, level).high.x : glm::length(bounds.of(moved, fullLevel).reach());
  // A box shows a ray a quarter of its surface, on average.
  const Vec3 half = box.half();
  if (std::numbers::pi * radius * radius >= 2 * glm::dot(half, Vec3(half.y, half.z, half.x))) return;
  aim.centre = graph[id].args[0];
  aim.radius = roundedUp(radius);
}

} // namespace sdfc
