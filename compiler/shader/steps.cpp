#include "compiler/shader/steps.hpp"

#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

Term toBox(const Box& box, const Site& site) { return call("boxDistance", {site.point, box.low, box.high}); }

Term atLeastBox(const StepBound& bound, const Term& d, const Site& site) {
  const bool hasSide = minOf(glm::min(glm::abs(bound.box.low), glm::abs(bound.box.high))) < infinity;
  return hasSide ? call("max", {d, toBox(bound.box, site)}) : d;
}

Term safeStep(const StepBound& bound, const Term& d, const Term& slope, const Site& site) {
  const Term capped = bound.cap < infinity ? call("clamp", {d, -bound.cap, bound.cap}) : d;
  Term step = capped / slope;
  if (bound.perDistance > 0)
    step = call("stepUnder",
                {capped, slope + bound.perDistance * call("length", {site.point}), bound.perDistance});
  if (bound.outer)
    step =
        call("max", {step, call("min", {capped / bound.outer->value, toBox(bound.outer->steepParts, site)})});
  return atLeastBox(bound, step, site);
}

void lowerLimit(const PlanNode& node, const StepBound& bound, const Term& d, const Site& site) {
  // Under a gentle slope, the boxes lengthen steps by less than they cost.
  constexpr double gentle = 2;
  Body& body = *site.body;
  const auto lower = [&](const Term& step) { body.assign(stepLimit(), call("min", {stepLimit(), step})); };
  const Term proven = bound.slope + bound.perSecond * variable("float", "iTime");
  const Term isProven = subset().member("bool", "isProven");
  if (!bound.usual) return lower(safeStep(bound, d, proven, site));
  const bool isStaged = !node.stages.empty() && node.stages[0].slope;
  if (!isStaged && (*bound.usual > gentle || !bound.isUsualFarOut))
    return lower(safeStep(bound, d, choose(isProven, proven, *bound.usual), site));
  if (!isStaged) return lower(choose(isProven, safeStep(bound, d, proven, site), d / *bound.usual));
  // Its stages have limited the steps of rays.
  body.openIf(isProven);
  lower(safeStep(bound, d, proven, site));
  body.close();
}

} // namespace

Term limitStep(const PlanNode& node, const Term& field, const Site& site) {
  const StepBound& bound = node.stepBound.value();
  Term d = site.body->named("d", field);
  if (!site.paints) lowerLimit(node, bound, d, site);
  if (bound.flattening == 1) return d;
  return atLeastBox(
      bound, d * call("unflatten", {site.point - bound.box.centre(), bound.box.half(), bound.flattening}),
      site);
}

} // namespace sdfc
