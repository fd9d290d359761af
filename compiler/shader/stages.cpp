#include "compiler/shader/stages.hpp"

#include "compiler/plan/rounding.hpp"
#include "compiler/shader/fences.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {

Term writeStages(ShapeWriter& writer, const PlanNode& node, Site site) {
  Body& body = *site.body;
  site.namePoint();
  Term value = site.holdValue(writer.operand(node, site));
  const Term d = site.distanceOf(value);
  const bool limitsSteps = node.stages[0].slope && !site.paints;
  const Term slope = limitsSteps ? body.hold("slope", *node.stages[0].slope) : Term();
  const std::size_t mark = body.mark();
  double assumed = 0;
  std::vector<ExprWriter::Wanted> heights;
  heights.reserve(node.stages.size());
  for (const Stage& stage : node.stages) heights.push_back({stage.height, "height"});
  writer.exprs.writeInTurn(heights, site, [&](std::size_t i, const Term& height) {
    const Stage& stage = node.stages[i];
    const double change = assumed - stage.rest;
    body.assign(d, d - (change > 0 ? height - significant(change, 7) : height + significant(-change, 7)));
    if (limitsSteps && i > 0) body.assign(slope, stage.slope.value());
    assumed = stage.rest;
    if (i + 1 < node.stages.size()) body.openIf(infix(d, "<", neededLevel(stage.next)));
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
