#include "compiler/shader/trace.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/accelerator.hpp"

namespace sdfc {
namespace {

Term either(const Term& a, const Term& b) { return a ? infix(a, "||", b) : b; }
Term both(const Term& a, const Term& b) { return a ? infix(a, "&&", b) : b; }

void defineRayEnd(const Plan& plan, Module& module) {
  const Term origin = variable("vec3", "origin");
  Term end = variable("float", "FAR");
  if (const auto& extent = plan.look.extent) {
    const double radius = glm::length(extent->half());
    const Term isKnown =
        infix(variable("bool", "CULLING"), "&&", infix(call("extra", {origin}), "==", nothing()));
    end = call("distance", {origin, roundedFor(extent->centre(), radius)}) +
          choose(isKnown, significant(1.1 * (radius + plan.look.band), 2), end);
  }
  Body body;
  body.give(end);
  module.add(Section::Marching,
             {"float", "rayEnd", {origin}, "How far a ray from here can go and still meet something."},
             std::move(body));
}

void defineReaches(const Graph& graph, const Plan& plan, ExprWriter& exprs, Module& module) {
  const Look& look = plan.look;
  const std::size_t before = exprs.animationLength();
  exprs.setting("SIZE", look.now.size, "about the radius of what is in view");
  if (plan.zooms)
    module.add(Section::Motion, Definition{"#define FAR (OWN_FAR * exp2(max(-viewOrbit.z, 0.0)))", {"FAR"}});
  if (plan.hostLights)
    module.add(Section::Settings, "float FAR;");
  else
    exprs.setting(plan.zooms ? "OWN_FAR" : "FAR", look.now.far,
                  look.extent ? "the farthest that a ray goes" : "the view fades out here");
  exprs.setting("OCCLUSION_REACH", look.now.occlusionReach,
                plan.optimized ? "raising this or the next can show the culling" : "");
  constexpr std::string_view ofPenumbra = "shadows get no softer beyond this";
  const double ratio = significant(look.penumbraReach / look.occlusionReach, 2);
  const bool isMultiple = graph.isConstant(look.now.penumbraReach) &&
                          graph.isConstant(look.now.occlusionReach) &&
                          std::abs(ratio * look.occlusionReach / look.penumbraReach - 1) < 1e-9;
  if (isMultiple)
    exprs.setting("PENUMBRA_REACH",
                  Term(look.penumbraReach).spelledAs(ratio * variable("float", "OCCLUSION_REACH")),
                  ofPenumbra);
  else
    exprs.setting("PENUMBRA_REACH", look.now.penumbraReach, ofPenumbra);
  exprs.explainAnimation(before, "This measures the scene, to set how far rays and shading reach.");
}

class TraceWriter : Tracing {
public:
  explicit TraceWriter(ShapeWriter& shapes) : writer(shapes), plan(shapes.plan) {}

  /// Closed forms come before the march, which they shorten, and parts that are marched one by one after it.
  void define() {
    const Term most = variable("float", "most");
    const Term farthest = body.hold(
        "farthest", choose(is("NORMAL", ">="), most, call("min", {most, call("rayEnd", {origin})})));
    body.assign(end, farthest);
    body.assign(part, nothing());
    body.assign(lit, 1.0);
    body.assign(samples, call("vec4", {nothing()}));
    prepareSubset();
    const Term isNoCone = either(is("CROSSING", "!="), infix(width, "==", 0.0));
    for (const auto& traversal : plan.traversals)
      if (!traversal->marchesParts) meet(*traversal, plan.buffers.marchesCones ? isNoCone : Term());
    const Term span = spanToMarch();
    body.run(call("march", {kind, ray, span, width, subset, end, lit, samples}));
    const Term mayMatter = both(either(is("SHADOW", "!="), infix(lit, ">", 0.05)),
                                either(is("NORMAL", "!="), subset.member("bool", "isOnPart")));
    for (const auto& traversal : plan.traversals)
      if (traversal->marchesParts) meet(*traversal, mayMatter);
    body.assign(end, choose(both(is("CROSSING"), infix(end, ">=", farthest)), nothing(), end));
    writer.module.add(
        Section::Marching,
        {"void",
         "trace",
         {kind,
          ray,
          most,
          width,
          {subset, "inout"},
          {end, "out"},
          {part, "out"},
          {lit, "out"},
          {samples, "out"}},
         "Asks one thing along a ray: the `end` at which it meets the scene, how `lit` its start is, or four "
         "`samples` of the field for a normal or for occlusion."},
        std::move(body));
  }

private:
  void prepareSubset() {
    if (plan.matter.hasLayers()) {
      body.openIf(either(is("SHADOW"), is("OCCLUSION")));
      body.assign(medium, variable("int", "ALL_LAYERS"));
      body.remark("Only what is opaque shades.");
      body.close();
    }
    if (plan.readsHeading) {
      body.assign(subset.member("vec3", "heading"), ray.member("vec3", "direction"));
      body.assign(subset.member("bool", "isOneWay"), is("SHADOW"));
    }
    if (!plan.startsInside) return;
    const Term mayBe =
        plan.matter.hasLayers() ? both(is("CROSSING"), infix(medium, "==", integer(0))) : is("CROSSING");
    body.assign(isInside, both(mayBe, infix(call("map", {origin}), "<", -ray.member("float", "near"))));
  }

  void meet(const Traversal& traversal, Term applies) {
    if (plan.startsInside) applies = both(applies, logicalNot(isInside));
    if (applies) body.openIf(applies);
    traversal.meet(writer, *this, body);
    if (applies) body.close();
  }

  Term spanToMarch() {
    const Term whole = call("vec2", {0.0, end});
    if (!plan.rayTests) return body.hold("span", whole);
    const Term segment = body.hold("segment", call("segmentOf", {kind, ray, end, width, plan.testGrowth}));
    Term span = body.hold("span", call("vec2", "cull", {segment, subset})), isWhole;
    // The way out of glass is just beyond its box.
    if (!plan.matter.glass.empty()) isWhole = both(is("CROSSING"), infix(medium, ">", integer(0)));
    if (plan.startsInside) isWhole = either(isWhole, isInside);
    if (isWhole) body.assign(span, choose(isWhole, whole, span));
    return span;
  }

  ShapeWriter& writer;
  const Plan& plan;
  Body body;
  const Term origin = ray.member("vec3", "origin"), medium = subset.member("int", "medium"),
             isInside = subset.member("bool", "isInside");
};

} // namespace

void defineTrace(ShapeWriter& writer) {
  defineReaches(writer.graph, writer.plan, writer.exprs, writer.module);
  defineRayEnd(writer.plan, writer.module);
  TraceWriter(writer).define();
}

} // namespace sdfc
