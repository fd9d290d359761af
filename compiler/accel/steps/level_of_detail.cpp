// Coarse before fine: far from the surface, a displacement's costly terms give way to their amplitude.

#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/steps/detail.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/shapes.hpp"
#include "compiler/shader/subset.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// Some terms of a displacement. Each level is finer than the one before, and is read only near the surface.
struct Level {
  ExprId height;
  /// What stands in for the later levels, and the field below which the next one is read.
  double rest = 0;
  NarrowBand next;
  /// The usual slope up to this level: of the terms over a `ground`, and else of the field.
  double slope = 0;
};

struct LevelsOfDetail final : Acceleration {
  std::vector<Level> levels;
  /// What is displaced, if that is a plane or a ball that rays meet unturned.
  const Shape* ground = nullptr;
  bool limitsSteps = false;

  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    Body& body = *scope.body;
    scope.namePoint();
    Term value = scope.holdValue(writer.operand(node, scope));
    const Term d = scope.distanceOf(value);
    const Term slope = limitsSteps && !scope.paints ? body.hold("slope", levels[0].slope) : Term();
    const std::size_t mark = body.mark();
    double assumed = 0;
    std::vector<ExprWriter::Wanted> heights;
    heights.reserve(levels.size());
    for (const Level& level : levels) heights.push_back({level.height, "height"});
    writer.exprs.writeInTurn(heights, scope, [&](std::size_t i, const Term& height) {
      const double change = assumed - levels[i].rest;
      body.assign(d, d - (change > 0 ? height - significant(change, 7) : height + significant(-change, 7)));
      if (slope && i > 0) body.assign(slope, levels[i].slope);
      assumed = levels[i].rest;
      if (i + 1 < levels.size()) body.openIf(infix(d, "<", edgeOf(levels[i].next)));
    });
    for (std::size_t i = 1; i < levels.size(); ++i) body.close();
    body.release(mark);
    if (!slope) return value;

    body.openIf(isForRay());
    if (ground) {
      writer.use(Section::Marching, "accel/steps/relief");
      const Term up = ground->name() == "plane" ? Term(Vec3(writer.graph[ground->args[0]].value))
                                                : call("upFromBall", {scope.point, d, subset()});
      const StepBound& bound = node.stepBound.value();
      body.assign(
          d, call("overRelief", {d, up, slope, bound.usual.value_or(bound.slope), subset(), stepLimit()}));
    } else {
      body.assign(stepLimit(), call("min", {stepLimit(), d / slope}));
    }
    body.close();
    return value;
  }

  bool limitsRays() const override { return limitsSteps; }
  std::string summary(const PlanNode&) const override {
    return levels.size() > 1 ? fmt::format(", in {} levels of detail", levels.size()) : "";
  }
};

bool isGround(const Graph& graph, const Shape& shape) {
  return shape.name() == "sphere" || (shape.name() == "plane" && graph.isConstant(shape.args[0]));
}

} // namespace

bool planLevelOfDetail(Planner& planner, PlanNode& node, Request request) {
  const Shape& shape = *node.shape;
  if (!request.band || !shape.is(ops::displace)) return false;
  Graph& graph = planner.graph;
  planner.planSteps(node, request);
  const std::optional<StepBound>& bound = node.stepBound;
  const bool isOneSlope = bound && bound->isOneSlope() && shape.args.size() == 1;
  const auto made = std::make_shared<LevelsOfDetail>();
  if (isOneSlope && request.unturned && isGround(graph, graph[shape.child()]))
    made->ground = &graph[shape.child()];
  const std::vector<Detail> details = levelsOfDetail(graph, planner.bounds.ranges, shape.args[0]);
  made->limitsSteps = isOneSlope;

  if (details.size() > 1 || made->ground) {
    const double ofOperand =
        made->ground || !isOneSlope ? 0 : planner.usualSlopes.of(shape.child(), infinity).guess;
    ExprId soFar = graph.constant(0);
    for (const Detail& detail : details) {
      const double rest = significant(detail.likelyRest.high, 3);
      const double margin = std::max(detail.rest.high - rest, (detail.rest.high - detail.rest.low) / 6);
      soFar = graph.apply(Op::Add, {soFar, detail.value});
      const double slope =
          isOneSlope
              ? formulaSlope(graph, planner.bounds.ranges, soFar, Box::everything(), NoiseSlope::Usual).slope
              : 0;
      made->levels.push_back({detail.value, rest, request.band->plus(margin), roundedUp(ofOperand + slope)});
    }
    node.cost -= cost::ofFormula(graph, shape.args[0]) / 4;
    node.acceleration = made;
    planner.plan.readsHeading |= made->ground != nullptr;
  }
  planner.planOperands(node, request);
  return true;
}

} // namespace sdfc
