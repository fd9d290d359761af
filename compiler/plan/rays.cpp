// The planner's work at the top of the scene: what a ray can settle once, rather than at every step.
#include "compiler/analysis/rounding.hpp"
#include "compiler/passes/placement.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/tree.hpp"

#include <numbers>

namespace sdfc {

void Planner::planRoot() {
  const bool byRays = options.optimize && options.forRays && !options.showsField;
  const Request top{.level = plan.look.band,
                    .band = byRays ? std::optional(NarrowBand{}) : std::nullopt,
                    .exposed = true,
                    .byRays = byRays,
                    .unturned = true};
  ShapeId marched = options.isLit ? takeMatter(top) : scene.root;
  const Matter& matter = plan.matter;
  if (top.byRays) {
    std::vector<ShapeId> members;
    for (const ShapeId member :
         graph[marched].is(ops::unite) ? graph[marched].children : std::vector{marched}) {
      if (const auto plane = asPlane(member, top))
        plan.planes.push_back(*plane);
      else
        members.push_back(member);
    }
    members = takeInstances(members);
    if (!plan.instances)
      std::erase_if(members, [&](ShapeId member) { return !plan.cells && takeCells(member, top); });
    plan.rayTests.emplace();
    plan.relaxed = plan.measuresSlopes;
    if (members.empty() && !matter.hasLayers()) return;
    marched = graph.add({.op = &ops::unite, .children = std::move(members)});
  }
  plan.shapes = planShape(marched, top);
  plan.relaxed = plan.measuresSlopes || plan.look.tracesPaths || plan.shapes->cost > cost::relaxingPays;
  plan.oneCall =
      plan.tableSlots > 0 || matter.hasLayers() ||
      (plan.cells ? 2 * (plan.shapes->size + plan.cells->copy->size) : plan.shapes->size) > cost::oneCallPays;
  const Look& look = plan.look;
  const double calls = (5.0 + look.occlusionSamples + static_cast<double>(look.lights.size())) *
                       (1 + look.bounces) * std::pow(look.antialias, 2);
  plan.unrolls = !plan.cells && !plan.hasLids && !matter.hasLayers() && matter.volumes.empty() &&
                 !look.tracesPaths && !(look.fog && look.fog->shafts) && plan.tableWords == 0 &&
                 calls * plan.shapes->size < cost::unrolledCode;
  if (!plan.rayTests) return;
  addRayTests(*plan.shapes, 0, *plan.rayTests);
  for (const Region& layer : matter.glass) addRayTest(layer.node->id, 0, look.band, *plan.rayTests);
  if (matter.lights) addRayTest(matter.lights->node->id, 0, look.band, *plan.rayTests);
  const auto isEndless = [](const RayTest& test) {
    return test.box.empty() || minOf(test.box.high - test.box.low) == infinity;
  };
  if (plan.bits == 0 && (plan.rayTests->empty() || std::ranges::any_of(*plan.rayTests, isEndless)))
    plan.rayTests.reset();
  plan.testGrowth = roundedUp(plan.testGrowth);
}

std::optional<Plane> Planner::asPlane(ShapeId id, const Request& top) {
  const Shape* shape = &graph[id];
  while (isPaint(*shape)) shape = &graph[shape->child()];
  std::optional<ExprId> moved;
  if (shape->is(ops::translate)) {
    moved = shape->args[0];
    shape = &graph[shape->child()];
  }
  Vec4 turn = noTurn;
  if (shape->is(ops::orient)) {
    turn = graph[shape->args[0]].value;
    shape = &graph[shape->child()];
  }
  if (shape->primitive != &primitiveNamed("plane") || !graph.isConstant(shape->args[0])) return std::nullopt;
  const ExprId normal = graph.constant(turned(turn, Vec3(graph[shape->args[0]].value)));
  const ExprId offset =
      moved ? graph.apply(Op::Add, {shape->args[1], graph.apply(Op::Dot, {normal, *moved})}) : shape->args[1];
  return Plane{planShape(id, {.level = top.level, .band = top.band}), normal, offset};
}

std::vector<ShapeId> Planner::takeInstances(const std::vector<ShapeId>& members) {
  if ((!options.form.empty() && options.form != "tree") || members.size() < 2) return members;
  const Split split =
      splitOperands(graph[graph.add({.op = &ops::unite, .children = members})], plan.look.band);
  if (!wantsTable(split) || (options.form.empty() && outrunBoxes(split.rows))) return members;
  const bool exact = std::ranges::any_of(split.rows, [&](ShapeId row) { return holdsLid(row); });
  TreeTable instances =
      makeTreeTable(graph, bounds, split.rows, plan.look.band, exact ? precision::exact : precision::fine);
  if (!hasRoomFor(instances.table, split)) return members;
  plan.instances = std::make_unique<TreeTable>(std::move(instances));
  plan.oneCall = true;
  countMovingRows(split.rows);
  planPatterns(plan.instances->table, {.level = plan.look.band, .exposed = true, .exact = exact});
  return split.inlined;
}

void Planner::addRayTests(const PlanNode& node, double level, std::vector<RayTest>& tests) {
  if (isPaint(*node.shape)) return addRayTests(*node.children[0], level, tests);
  if (node.layout && node.layout->addRayTests(*this, node, level, tests)) return;
  // A group inside may have tests of its own.
  std::vector<RayTest> inner;
  if (node.shape->is(ops::unite) && !node.layout->table())
    for (const PlanNode* child : node.children) addRayTests(*child, level, inner);
  if (std::ranges::any_of(inner, &RayTest::setsBits))
    std::ranges::move(inner, std::back_inserter(tests));
  else
    addRayTest(node.id, level, level + plan.look.band, tests);
}

void Planner::addRayTest(ShapeId id, double level, double fullLevel, std::vector<RayTest>& tests) {
  Box box = bounds.of(id, level);
  const Box full = bounds.of(id, fullLevel);
  const double growth = growthBetween(box, full, plan.look.band);
  // One box that grows fast would widen all the others, so it keeps its growth to itself.
  constexpr double sharedGrowth = 1.1, fastestGrowth = 4;
  Vec3 own(0);
  if (growth > fastestGrowth || box.empty())
    box = full;
  else if (growth <= sharedGrowth)
    plan.testGrowth = std::max(plan.testGrowth, growth);
  else
    for (int i = 0; i < 3; ++i)
      own[i] = roundedUp(
          std::fmax(std::fmax(box.low[i] - full.low[i], full.high[i] - box.high[i]) / plan.look.band, 1));
  if (box.empty()) return;
  RayTest& test = tests.emplace_back(RayTest{roundedOutward(box), own});

  while (isPaint(graph[id])) id = graph[id].child();
  if (!graph[id].is(ops::translate)) return;
  const ShapeId moved = graph[id].child();
  const bool isSphere = graph[moved].primitive == &primitiveNamed("sphere");
  const double radius =
      isSphere ? bounds.of(moved, level).high.x : glm::length(bounds.of(moved, fullLevel).reach());
  // A box shows a ray a quarter of its surface, on average.
  const Vec3 half = box.half();
  if (std::numbers::pi * radius * radius >= 2 * glm::dot(half, Vec3(half.y, half.z, half.x))) return;
  test.centre = graph[id].args[0];
  test.radius = roundedUp(radius);
}

} // namespace sdfc
