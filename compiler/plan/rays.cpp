// The planner's work at the top of the scene: what a ray can settle once, rather than at every step.
#include "compiler/analysis/rounding.hpp"
#include "compiler/passes/placement.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/round_bounds.hpp"

namespace sdfc {

void Planner::planRoot() {
  const bool byRays = options.optimize && options.forRays && !options.showsField;
  const Request top{.level = plan.look.band,
                    .band = byRays ? std::optional(NarrowBand{}) : std::nullopt,
                    .exposed = true,
                    .byRays = byRays,
                    .unturned = true,
                    .scale = options.forRays && !options.showsField ? 1.0 : 0.0};
  ShapeId marched = options.isLit ? takeMatter(top) : scene.root;
  const Matter& matter = plan.matter;
  if (top.byRays) {
    std::vector<ShapeId> members =
        graph[marched].is(ops::unite) ? graph[marched].children : std::vector{marched};
    for (const Accelerator& own : accelerators())
      if (auto taken = own.take ? own.take(*this, members, top) : nullptr)
        plan.traversals.push_back(std::move(taken));
    plan.rayTests.emplace();
    plan.relaxed = isSteep(plan);
    plan.oneCall = plan.hasTables();
    if (members.empty() && !matter.hasLayers()) return;
    marched = graph.add({.op = &ops::unite, .children = std::move(members)});
  }
  plan.shapes = planShape(marched, top);
  plan.relaxed =
      (options.optimize && isSteep(plan)) || plan.look.tracesPaths || plan.shapes->cost > cost::relaxingPays;
  double code = plan.shapes->size;
  for (const auto& traversal : plan.traversals)
    code = traversal->marchesParts ? 2 * (code + traversal->size) : code;
  plan.oneCall = plan.hasTables() || matter.hasLayers() || code > cost::oneCallPays;
  const Look& look = plan.look;
  const double calls = (5.0 + look.occlusionSamples + static_cast<double>(look.lights.size())) *
                       (1 + look.bounces) * std::pow(look.antialias, 2);
  plan.unrolls = !marchesParts(plan) && !matter.hasLayers() && matter.volumes.empty() && !look.tracesPaths &&
                 !(look.fog && look.fog->shafts) && !plan.hasTables() &&
                 calls * plan.shapes->size < cost::unrolledCode;
  if (!plan.rayTests) return;
  const auto isMet = [](const auto& traversal) { return !traversal->marchesParts; };
  if (std::ranges::any_of(plan.traversals, isMet) && plan.shapes->cost > cost::worthBounding)
    plan.aroundMaterials = boundingVolumeAround(bounds, marched, {}, look.band);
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

void Planner::addRayTests(const PlanNode& node, double level, std::vector<RayTest>& tests) {
  if (node.acceleration && node.acceleration->addRayTests(*this, node, level, tests)) return;
  if (isPaint(*node.shape)) return addRayTests(*node.children[0], level, tests);
  // A group inside may have tests of its own.
  std::vector<RayTest> inner;
  if (node.shape->is(ops::unite) && !(node.acceleration && node.acceleration->table()))
    for (const PlanNode* child : node.children) addRayTests(*child, level, inner);
  addInnerTests(node.id, level, std::move(inner), tests);
}

void Planner::addInnerTests(ShapeId id, double level, std::vector<RayTest> inner,
                            std::vector<RayTest>& tests) {
  if (std::ranges::any_of(inner, &RayTest::setsBits))
    std::ranges::move(inner, std::back_inserter(tests));
  else
    addRayTest(id, level, level + plan.look.band, tests);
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
  tests.push_back(
      {.box = roundedOutward(box), .growth = own, .round = roundBoundOf(*this, id, level, fullLevel, box)});
}

} // namespace sdfc
