#include "compiler/plan/stages.hpp"

#include "compiler/analysis/gradient.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/layers.hpp"

namespace sdfc {

std::optional<Vec3> reliefNormal(const Graph& graph, const Shape& shape) {
  if (!shape.is(ops::displace) || shape.args.size() > 1) return std::nullopt;
  const Shape& plane = graph[shape.child()];
  if (plane.primitive != &primitiveNamed("plane") || !graph.isConstant(plane.args[0])) return std::nullopt;
  return Vec3(graph[plane.args[0]].value);
}

void planStages(Planner& planner, UsualSlopes& usualSlopes, PlanNode& node, const NarrowBand& band) {
  Graph& graph = planner.graph;
  const std::vector<Layer> layers = layersOf(graph, planner.bounds.ranges, node.shape->args[0]);
  if (layers.size() == 1 && !node.up) return;

  const std::optional<StepBound>& bound = node.stepBound;
  const Box region = planner.bounds.of(node.id, planner.plan.look.band);
  const auto provenSlope = [&](ExprId height) {
    return formulaSlope(graph, planner.bounds.ranges, height, region).slope;
  };
  ExprId soFar = graph.constant(0);
  for (const Layer& layer : layers) {
    const double rest = significant(layer.likelyRest.high, 3);
    const double margin = std::max(layer.rest.high - rest, (layer.rest.high - layer.rest.low) / 6);
    Stage& stage = node.stages.emplace_back(Stage{layer.value, rest, band.plus(margin)});
    soFar = graph.apply(Op::Add, {soFar, stage.height});
    if (node.up) {
      stage.slope = roundedUp(
          usualSlopes.ofHeight(soFar, node.shape->child(), std::min(provenSlope(soFar), bound->slope)));
    } else if (bound && bound->usual && bound->cap == infinity && node.shape->args.size() == 1) {
      // Terms that have nothing to do with each other add up as squares.
      const double least = std::min(usualSlopes.of(node.shape->child(), infinity), *bound->usual);
      const double share = std::fmin(provenSlope(soFar) / provenSlope(node.shape->args[0]), 1);
      stage.slope = roundedUp(least + (*bound->usual - least) * std::sqrt(share));
    }
  }
  node.cost -= cost::ofFormula(graph, node.shape->args[0]) / 4;
}

} // namespace sdfc
