#include "compiler/shader/stages.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {

Term writeStages(ShapeWriter& writer, const PlanNode& node, Scope scope) {
  Body& body = *scope.body;
  scope.namePoint();
  Term value = scope.holdValue(writer.operand(node, scope));
  const Term d = scope.distanceOf(value);
  const bool limitsSteps = node.stages[0].slope && !scope.paints;
  const Term slope = limitsSteps ? body.hold("slope", *node.stages[0].slope) : Term();
  const std::size_t mark = body.mark();
  double assumed = 0;
  std::vector<ExprWriter::Wanted> heights;
  heights.reserve(node.stages.size());
  for (const Stage& stage : node.stages) heights.push_back({stage.height, "height"});
  writer.exprs.writeInTurn(heights, scope, [&](std::size_t i, const Term& height) {
    const Stage& stage = node.stages[i];
    const double change = assumed - stage.rest;
    body.assign(d, d - (change > 0 ? height - significant(change, 7) : height + significant(-change, 7)));
    if (limitsSteps && i > 0) body.assign(slope, stage.slope.value());
    assumed = stage.rest;
    if (i + 1 < node.stages.size()) body.openIf(infix(d, "<", edgeOf(stage.next)));
  });
  for (std::size_t i = 1; i < node.stages.size(); ++i) body.close();
  body.release(mark);
  if (limitsSteps && !node.up) body.assign(stepLimit(), call("min", {stepLimit(), d / slope}));
  if (limitsSteps && node.up)
    body.assign(d, call("overRelief",
                        {d, *node.up, slope, node.stepBound.value().usual.value(), subset(), stepLimit()}));
  return value;
}

} // namespace sdfc
