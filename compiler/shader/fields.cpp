#include "compiler/shader/fields.hpp"

#include "compiler/plan/accelerator.hpp"
#include "compiler/shader/matter.hpp"
#include "compiler/shader/steps.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/trace.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr std::string_view extraFunction =
    "// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`\n{}"
    "float extra(vec3 p) {{ return NOTHING; }}";
constexpr const char* mapComment = "The distance from p to the scene, or less. It is negative inside.";

class FieldWriter {
public:
  explicit FieldWriter(ShapeWriter& shapes) : writer(shapes), plan(shapes.plan) {}

  void define(bool forRays, bool countsSteps) {
    writer.module.add(
        Section::Scene,
        fmt::format(extraFunction, writer.channels.empty() ? "" : "// `surface` gives them their colour.\n"));
    Body body, scratch;
    Term own = call("extra", {p});
    if (plan.matter.hasLayers()) own = call("min", {layersAt(writer, writer.entry(body, false)), own});
    body.give(plan.shapes ? call("min", {writer.value(*plan.shapes, writer.entry(body, false)), own}) : own);
    if (forRays) defineTrace(writer);
    // `map` must know of all that changes before it is written.
    for (const auto& traversal : plan.traversals) {
      traversal->lowered(writer, writer.entry(scratch, false), nothing());
      if (traversal->marchesParts) definePartField(*traversal, countsSteps);
    }

    if (plan.traversals.empty() && !body.mentions(subset()) && !isSteep(plan) && !writer.exprs.isAnimated()) {
      writer.module.add(Section::Scene, {"float", "map", {p}, mapComment}, std::move(body));
      marched = {{"float", "map"}, {true}};
    } else {
      marched =
          writer.define({"float", "shapes", {p}, "The shapes that rays march through."}, std::move(body));
      defineMap(forRays && !plan.startsInside);
    }
    if (forRays) defineField(countsSteps);
  }

private:
  void defineMap(bool isUnused) {
    Body body;
    const Scope scope = writer.entry(body, false);
    if (writer.exprs.isAnimated()) body.run(call("animate", {}));
    holdWholeScene(body);
    Term total = marched({p});
    if (isSteep(plan)) total = body.hold("safe", call("safeStep", {body.hold("unsafe", total), stepLimit()}));
    for (const auto& traversal : plan.traversals) total = traversal->lowered(writer, scope, total);
    body.give(total);
    writer.module.add(
        Section::Scene,
        {"float",
         "map",
         {p},
         mapComment +
             std::string(isUnused ? "\nIt is here for code of your own. The picture is drawn from `shapes`."
                                  : "")},
        std::move(body));
  }

  static Body fieldBody(bool isSteep, bool countsSteps) {
    Body body;
    if (const Term steps = variable("float", "stepsTaken"); countsSteps) body.assign(steps, steps + 1.0);
    if (isSteep) body.assign(stepLimit(), nothing());
    return body;
  }

  void addField(const char* name, bool isSteep, Body body) {
    Function field{"float", name, {p, subset()}};
    if (isSteep) field.parameters.emplace_back(stepLimit(), "out");
    writer.module.add(Section::Marching, field, std::move(body));
  }

  void defineField(bool countsSteps) {
    Body body = fieldBody(isSteep(plan), countsSteps);
    if (plan.startsInside) body.giveIf(subset().member("bool", "isInside"), -call("map", {p}));
    body.give(marched({p}));
    addField(isSteep(plan) ? "steepField" : "field", isSteep(plan), std::move(body));
  }

  void definePartField(const Traversal& traversal, bool countsSteps) {
    const Term value = traversal.fieldOfPart(writer, subset(), p);
    const bool isSteep = writer.hasSteepParts = std::ranges::count(value->parts, stepLimit()) > 0;
    Body body = fieldBody(isSteep, countsSteps);
    body.give(value);
    addField("partField", isSteep, std::move(body));
  }

  ShapeWriter& writer;
  const Plan& plan;
  const Term p = variable("vec3", "p");
  Callable marched;
};

} // namespace

void defineFields(ShapeWriter& writer, bool forRays, bool countsSteps) {
  FieldWriter(writer).define(forRays, countsSteps);
}

} // namespace sdfc
