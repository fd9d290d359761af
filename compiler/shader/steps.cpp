#include "compiler/shader/steps.hpp"

#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

Term toBox(const Box& box, const Scope& scope) {
  return call("boxDistance", {scope.point, box.low, box.high});
}

Term atLeastBox(const StepBound& bound, const Term& d, const Scope& scope) {
  const bool hasSide = minOf(glm::min(glm::abs(bound.box.low), glm::abs(bound.box.high))) < infinity;
  return hasSide ? call("max", {d, toBox(bound.box, scope)}) : d;
}

Term safeStep(const StepBound& bound, const Term& d, const Term& slope, const Scope& scope) {
  const Term capped = bound.cap < infinity ? call("clamp", {d, -bound.cap, bound.cap}) : d;
  Term step = capped / slope;
  if (bound.perDistance > 0)
    step = call("stepUnder",
                {capped, slope + bound.perDistance * call("length", {scope.point}), bound.perDistance});
  if (bound.outer)
    step = call("max",
                {step, call("min", {capped / bound.outer->value, toBox(bound.outer->steepParts, scope)})});
  return atLeastBox(bound, step, scope);
}

void lowerLimit(const PlanNode& node, const StepBound& bound, const Term& d, const Scope& scope) {
  // Under a gentle slope, the boxes lengthen steps by less than they cost.
  constexpr double gentle = 2;
  Body& body = *scope.body;
  const auto lower = [&](const Term& step) { body.assign(stepLimit(), call("min", {stepLimit(), step})); };
  const Term proven = bound.slope + bound.perSecond * variable("float", "iTime");
  const Term isProven = subset().member("bool", "isProven");
  if (!bound.usual) return lower(safeStep(bound, d, proven, scope));
  const bool isStaged = !node.stages.empty() && node.stages[0].slope;
  if (!isStaged && (*bound.usual > gentle || !bound.isUsualFarOut))
    return lower(safeStep(bound, d, choose(isProven, proven, *bound.usual), scope));
  if (!isStaged) return lower(choose(isProven, safeStep(bound, d, proven, scope), d / *bound.usual));
  // Its stages have limited the steps of rays.
  body.openIf(isProven);
  lower(safeStep(bound, d, proven, scope));
  body.close();
}

} // namespace

Term limitStep(const PlanNode& node, const Term& field, const Scope& scope) {
  const StepBound& bound = node.stepBound.value();
  Term d = scope.body->named("d", field);
  if (!scope.paints) lowerLimit(node, bound, d, scope);
  if (bound.flattening == 1) return d;
  return atLeastBox(
      bound, d * call("unflatten", {scope.point - bound.box.centre(), bound.box.half(), bound.flattening}),
      scope);
}

} // namespace sdfc
