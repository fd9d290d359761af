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
  for (const Stage& stage : node.stages) {
    const Term height = writer.exprs.write({{stage.height, "height"}}, site)[0];
    const double change = assumed - stage.rest;
    body.assign(d, d - (change > 0 ? height - significant(change, 7) : height + significant(-change, 7)));
    if (limitsSteps && &stage != &node.stages.front()) body.assign(slope, stage.slope.value());
    assumed = stage.rest;
    if (&stage != &node.stages.back()) body.openIf(infix(d, "<", neededLevel(stage.next)));
  }
  for (std::size_t i = 1; i < node.stages.size(); ++i) body.close();
  body.release(mark);
  if (limitsSteps && !node.up) body.assign(stepLimit(), call("min", {stepLimit(), d / slope}));
  if (limitsSteps && node.up)
    body.assign(d, call("overRelief",
                        {d, *node.up, slope, node.stepBound.value().usual.value(), subset(), stepLimit()}));
  return value;
}

} // namespace sdfc
