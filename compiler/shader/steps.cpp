#include "compiler/shader/steps.hpp"

#include "compiler/plan/accelerator.hpp"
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
  if (bound.inner) step = call("max", {step, call("min", {d, bound.inner->cap}) / bound.inner->slope});
  if (bound.outer)
    step = call("max",
                {step, call("min", {capped / bound.outer->value, toBox(bound.outer->steepParts, scope)})});
  return atLeastBox(bound, step, scope);
}

void lowerLimit(const PlanNode& node, const Term& d, const Scope& scope) {
  // Under a gentle slope, the boxes lengthen steps by less than they cost.
  constexpr double gentle = 2;
  const StepBound& bound = node.stepBound.value();
  Body& body = *scope.body;
  const bool isLeftToMap = node.acceleration && node.acceleration->limitsRays();
  const Term proven = bound.slope + bound.perSecond * variable("float", "iTime");
  const Term slope = bound.usual && !isLeftToMap ? choose(isForRay(), *bound.usual, proven) : proven;
  const bool isPlain = bound.usual.value_or(bound.slope) <= gentle && bound.cap == infinity &&
                       bound.perDistance == 0 && bound.perSecond == 0 && !bound.flattening;
  if (isLeftToMap) body.openIf(infix(subset().member("float", "reach"), "==", nothing()));
  body.assign(stepLimit(),
              call("min", {stepLimit(), isPlain ? d / slope : safeStep(bound, d, slope, scope)}));
  if (isLeftToMap) body.close();
}

/// Where the field is low enough to show, six more samples give its gradient, and that how far it
/// understates.
Term unflattened(const PlanNode& node, const Scope& scope, const Term& most,
                 const std::function<Term(const Scope&)>& write) {
  Body& body = *scope.body;
  const Term probe = body.hold("probe", call("Probe", "startProbe", {}));
  const std::size_t mark = body.mark();
  Scope beside = scope;
  const Term i = body.openFor("i", zero(), probe.member("int", "count"));
  beside.point = body.hold("q", scope.point + call("probeOffset", {probe, i}));
  body.run(call("addToProbe", {probe, i, write(beside), most, subset()}));
  body.close();
  body.release(mark);
  lowerLimit(node, probe.member("float", "d"), scope);
  return atLeastBox(node.stepBound.value(), call("unflattened", {probe, most}), scope);
}

} // namespace

Term withSafeStep(ShapeWriter& writer, const PlanNode& node, const Scope& scope,
                  const std::function<Term(const Scope&)>& write) {
  if (scope.paints) return write(scope);
  const StepBound& bound = node.stepBound.value();
  const Term most =
      bound.flattening ? writer.exprs.write({{*bound.flattening, "flattening"}}, scope)[0] : Term();
  if (most && bound.isVeryFlat) return unflattened(node, scope, most, write);
  Term d = scope.body->named("d", write(scope));
  lowerLimit(node, d, scope);
  return most ? d * call("sqrt", {most}) : d;
}

Term safely(const Plan& plan, Body& body, const Term& value) {
  if (!isSteep(plan)) return value;
  body.assign(stepLimit(), nothing());
  return call("safeStep", {body.hold("unsafe", value), stepLimit()});
}

} // namespace sdfc
