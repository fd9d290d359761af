#include "compiler/shader/fields.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/shader/matter.hpp"
#include "compiler/shader/steps.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

constexpr std::string_view extraFunction =
    "// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`\n"
    "float extra(vec3 p) { return NOTHING; }";
constexpr const char* mapComment = "The distance from p to the scene, or less. It is negative inside.";

class FieldWriter {
public:
  explicit FieldWriter(ShapeWriter& shapes) : writer(shapes), plan(shapes.plan) {}

  void define(bool forRays, bool countsSteps) {
    writer.module.add(Section::Scene, extraFunction);
    Body body, scratch;
    Term own = call("extra", {p});
    if (plan.matter.hasLayers()) own = call("min", {layersAt(writer, writer.entry(body, false)), own});
    body.give(plan.shapes ? call("min", {writer.value(*plan.shapes, writer.entry(body, false)), own}) : own);
    if (forRays) {
      defineRayEnd();
      defineTrace();
    }
    // `map` must know of all that changes before it is written.
    for (const auto& traversal : plan.traversals) {
      traversal->lowered(writer, writer.entry(scratch, false), nothing());
      if (!traversal->marchesParts) continue;
      isOnPart = subset().member("bool", traversal->subsetFields()[0].first);
      ofPart = traversal->fieldOfPart(writer, subset(), p);
    }

    if (plan.traversals.empty() && !hasSubsets(plan) && !isSteep(plan) && !writer.exprs.isAnimated()) {
      writer.module.add(Section::Scene, {"float", "map", {p}, mapComment}, std::move(body));
      marched = {{"float", "map"}, {true}};
    } else {
      marched = writer.define({"float", "shapes", {p}}, std::move(body));
      defineMap();
    }
    if (forRays) defineField(countsSteps);
  }

private:
  void defineRayEnd() {
    const Term origin = variable("vec3", "origin");
    Term end = variable("float", "FAR");
    if (const auto& extent = plan.look.extent) {
      const double radius = glm::length(extent->half());
      end = call("distance", {origin, roundedFor(extent->centre(), radius)}) +
            choose(infix(call("extra", {origin}), "<", nothing()), end,
                   significant(1.1 * (radius + plan.look.band), 2));
    }
    Body body;
    body.give(end);
    writer.module.add(Section::Marching, {"float", "rayEnd", {origin}}, std::move(body));
  }

  Term isKind(const char* kind, const char* relation = "==") const {
    return infix(query.member("int", "kind"), relation, variable("int", kind));
  }

  /// Closed forms come before the march, which they shorten, and parts that are marched one by one after it.
  void defineTrace() {
    Body body;
    const Term origin = query.member("Ray", "ray").member("vec3", "origin"),
               own = query.member("Subset", "subset");
    const Term ownEnd = query.member("float", "end"), isInside = own.member("bool", "isInside");
    const Term end = body.hold("end", call("min", {ownEnd, call("rayEnd", {origin})}));
    const Term found = body.hold("found", call("vec4", {choose(isKind("SHADOW"), 1.0, nothing())}));
    body.assign(ownEnd, end);
    if (plan.startsInside) {
      Term mayBe = isKind("CROSSING");
      if (plan.matter.hasLayers())
        mayBe = infix(mayBe, "&&", infix(own.member("int", "medium"), "==", integer(0)));
      body.assign(isInside, infix(mayBe, "&&",
                                  infix(call("map", {origin}), "<",
                                        -query.member("Ray", "ray").member("float", "near"))));
    }
    const auto shorten = [&] {
      body.openIf(isKind("CROSSING"));
      body.assign(ownEnd, call("min", {end, found[0]}));
      body.close();
    };
    const auto meet = [&](const Traversal& traversal, Term applies) {
      if (plan.startsInside)
        applies = applies ? infix(applies, "&&", logicalNot(isInside)) : logicalNot(isInside);
      if (applies) body.openIf(applies);
      body.assign(found, traversal.meet(writer, query, found));
      if (applies) body.close();
    };
    const Term isNoCone =
        infix(isKind("CROSSING", "!="), "||", infix(query.member("float", "width"), "==", 0.0));
    for (const auto& traversal : plan.traversals) {
      if (traversal->marchesParts) continue;
      meet(*traversal, plan.buffers.marchesCones ? isNoCone : Term());
      shorten();
    }

    Term span = call("vec2", {0.0, ownEnd});
    if (plan.rayTests) {
      Term isWhole = infix(call("extra", {origin}), "<", nothing());
      // The way out of glass is just beyond its box.
      if (!plan.matter.glass.empty())
        isWhole = infix(isWhole, "||",
                        infix(isKind("CROSSING"), "&&", infix(own.member("int", "medium"), ">", integer(0))));
      if (plan.startsInside) isWhole = infix(isWhole, "||", isInside);
      const Term culled = body.hold("span", call("vec2", "cull", {query}));
      span = choose(isWhole, span, culled);
    }
    body.assign(found, call("march", {query, span, found}));

    for (const auto& traversal : plan.traversals) {
      if (!traversal->marchesParts) continue;
      shorten();
      meet(*traversal, infix(isKind("SHADOW", "!="), "||", infix(found[0], ">", 0.05)));
    }
    body.give(choose(infix(isKind("CROSSING"), "&&", infix(found[0], ">=", end)), call("vec4", {nothing()}),
                     found));
    writer.module.add(Section::Marching, {"vec4", "trace", {{query, hasSubsets(plan) ? "inout" : ""}}},
                      std::move(body));
  }

  void defineMap() {
    Body body;
    const Scope scope = writer.entry(body, false);
    if (writer.exprs.isAnimated()) body.run(call("animate", {}));
    if (hasSubsets(plan)) body.hold("subset", call("allShapes", {}));
    Term total = marched({p});
    if (isSteep(plan)) {
      body.hold("limit", nothing());
      total = body.hold("safe", call("safeStep", {body.hold("unsafe", total), stepLimit()}));
    }
    for (const auto& traversal : plan.traversals) total = traversal->lowered(writer, scope, total);
    body.give(total);
    writer.module.add(Section::Scene, {"float", "map", {p}, mapComment}, std::move(body));
  }

  void defineField(bool countsSteps) {
    Body body;
    if (const Term steps = variable("float", "stepsTaken"); countsSteps) body.assign(steps, steps + 1.0);
    const Term own = hasSubsets(plan) ? body.hold("subset", query.member("Subset", "subset")) : Term();
    if (plan.readsHeading) {
      body.assign(own.member("vec3", "heading"), query.member("Ray", "ray").member("vec3", "direction"));
      body.assign(own.member("bool", "isOneWay"), isKind("SHADOW"));
    }
    if (isSteep(plan)) body.assign(stepLimit(), nothing());
    if (plan.startsInside) body.giveIf(own.member("bool", "isInside"), -call("map", {p}));
    if (ofPart) body.giveIf(isOnPart, ofPart);
    body.give(marched({p}));
    Function field{"float", isSteep(plan) ? "steepField" : "field", {query, p}};
    if (isSteep(plan)) field.parameters.emplace_back(stepLimit(), "out");
    writer.module.add(Section::Marching, field, std::move(body));
  }

  ShapeWriter& writer;
  const Plan& plan;
  const Term p = variable("vec3", "p"), query = variable("Query", "query");
  Callable marched;
  /// While a traversal marches one of its parts.
  Term isOnPart, ofPart;
};

} // namespace

void defineFields(ShapeWriter& writer, bool forRays, bool countsSteps) {
  FieldWriter(writer).define(forRays, countsSteps);
}

} // namespace sdfc
