// A costly field that stands still, sampled once into a buffer. Far from the surface one texel stands in for
// it, less what its slope allows between the samples. Near the surface the field itself decides.

#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/steps/detail.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

struct BakedField final : Acceleration {
  Box box;
  /// As rays take it.
  double slope = 1;
  /// Below this the field itself is read.
  NarrowBand exactWithin;

  Callable define(ShapeWriter& writer, const PlanNode& exact) const {
    writer.use(Section::Scene, "accel/baked/baked_field");
    const auto constant = [&](const char* name, const Term& value, std::string_view comment = {}) {
      writer.module.add(Section::Scene, printGlobal("const", variable(value->type, name), value, comment));
    };
    constant("BAKED_LOW", box.low, "the corner of the box in which the field is sampled");
    constant("BAKED_SIZE", box.high - box.low);
    constant("BAKED_SLOPE", slope);
    const Term counts = variable("vec3", "BAKED_COUNTS"), size = variable("vec3", "BAKED_SIZE");
    writer.exprs.setting("BAKED_COUNTS", call("findBakedCounts", {}), "set by animate");
    writer.exprs.setting("BAKED_CELL", size / counts, "set by animate");

    Body body;
    const Scope scope = writer.entry(body, false);
    holdWholeScene(body);
    body.give(writer.value(exact, scope));
    writer.module.add(Section::Scene, {"float", "fieldToBake", {scope.point}}, std::move(body));
    writer.buffers.add({.round = Round::Fields, .worker = "bakeTexel", .reader = "bakedTexel", .share = 1});
    return {{"float", "leastByBake"}, {true}};
  }

  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    const PlanNode& exact = *node.children[0];
    if (!writer.plan.buffers.bakesField || scope.paints) return writer.value(exact, scope);
    const Callable& leastAt = writer.once(this, "least", [&] { return define(writer, exact); });
    Body& body = *scope.body;
    const Term p = scope.namePoint();
    Term d = body.hold("d", 0.0);
    const std::size_t mark = body.mark();
    // A texel is of no use to a ray whose last step was nearer than a cell is wide.
    const Term cell = slope * call("length", {variable("vec3", "BAKED_CELL")});
    body.openIf(infix(subset().member("float", "last"), ">", cell));
    body.assign(d, leastAt({p}));
    body.close();
    body.openIf(infix(d, ">", edgeOf(exactWithin)));
    if (exact.stepBound) body.assign(stepLimit(), call("min", {stepLimit(), d / slope}));
    body.otherwise();
    body.assign(d, writer.value(exact, scope));
    body.close();
    body.release(mark);
    return d;
  }

  int writings() const override { return 2; }
  std::string summary(const PlanNode&) const override { return ", to be baked within " + boxText(box); }
  bool addRayTests(Planner& planner, const PlanNode& node, double level,
                   std::vector<RayTest>& tests) override {
    planner.addRayTests(*node.children[0], level, tests);
    return true;
  }
};

/// A displacement's fine terms are not read far from it in any case.
double farStepCost(Planner& planner, ShapeId id) {
  Graph& graph = planner.graph;
  const double all = planner.flatCost(id);
  if (all < cost::bakingPays || !graph[id].is(ops::displace)) return all;
  const std::vector<Detail> levels = levelsOfDetail(graph, planner.bounds.ranges, graph[id].args[0]);
  return planner.flatCost(graph[id].child()) +
         cost::ofFormula(graph, levels[levels.size() > 1 ? 1 : 0].value);
}

} // namespace

bool planBakedField(Planner& planner, PlanNode& node, Request request) {
  const Graph& graph = planner.graph;
  const Shape& shape = *node.shape;
  BufferPlan& buffers = planner.plan.buffers;
  // A shape that only moves or gathers others leaves the choice to those.
  if (planner.plan.room == Room::OneTab || buffers.bakesField || !request.band || !request.exposed ||
      shape.op->keepsDistances(planner.slopes, node.id) || isUnion(shape) || shape.isForeign ||
      fieldReads(graph, node.id) & ~(reads::param | reads::point) ||
      farStepCost(planner, node.id) < cost::bakingPays)
    return false;
  const Box box = planner.bounds.of(node.id, request.level);
  if (!box.finite() || box.empty()) return false;

  buffers.bakesField = true;
  const PlanNode& exact = *planner.planShape(node.id, request);
  const std::optional<StepBound>& bound = exact.stepBound;
  // Tests inside it may have made it cheap.
  buffers.bakesField = exact.cost > cost::bakingPays / 2 && (!bound || bound->isOneSlope());
  if (!buffers.bakesField) {
    node = exact;
    return true;
  }

  const auto made = std::make_shared<BakedField>();
  made->box = roundedOutward(box);
  if (bound) made->slope = bound->usual.value_or(bound->slope);
  made->exactWithin = request.band->plus(coarsely(finiteSize(made->box) / 1000));
  node.children = {&exact};
  node.acceleration = made;
  node.cost = exact.cost;
  node.size = cost::cellLookup + exact.size;
  return true;
}

} // namespace sdfc
