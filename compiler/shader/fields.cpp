#include "compiler/shader/fields.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/cells.hpp"
#include "compiler/shader/matter.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/trees.hpp"

namespace sdfc {
namespace {

constexpr std::string_view extraFunction =
    "// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`\n"
    "float extra(vec3 p) { return NOTHING; }";
constexpr const char* mapComment = "The distance from p to the scene, or less. It is negative inside.";

class FieldWriter {
public:
  explicit FieldWriter(ShapeWriter& shapes) : writer(shapes), plan(shapes.plan) {}

  bool define(bool forRays) {
    writer.module.add(Section::Scene, extraFunction);
    Body body;
    Term own = call("extra", {p});
    if (plan.matter.hasLayers()) own = call("min", {layersAt(writer, writer.entry(body, false)), own});
    body.give(plan.shapes ? call("min", {writer.value(*plan.shapes, writer.entry(body, false)), own}) : own);
    if (forRays) {
      defineRayEnd();
      definePlanes();
    }
    if (plan.instances) defineInstances();
    if (plan.cells) defineCells(*plan.cells);

    const bool isPlain =
        plan.planes.empty() && !hasSubsets(plan) && !isSteep(plan) && !writer.exprs.isAnimated();
    if (isPlain) {
      writer.module.add(Section::Scene, {"float", "map", {p}, mapComment}, std::move(body));
      marched = {{"float", "map"}, {true}};
    } else {
      marched = writer.define({"float", "shapes", {p}}, std::move(body));
      defineMap();
    }
    if (forRays) defineField();
    return isPlain;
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

  void definePlanes() {
    Body body;
    for (const Plane& plane : plan.planes) {
      const Term meeting = call("meetPlane", {query, writer.exprs.perFrame(plane.normal, "normal"),
                                              writer.exprs.perFrame(plane.offset, "level")});
      if (&plane == &plan.planes.back())
        body.give(call("min", {found, meeting}));
      else
        body.assign(found, call("min", {found, meeting}));
    }
    writer.module.add(Section::Marching, {"vec4", "meetPlanes", {query, found}}, std::move(body));
    // `map` must know of all that changes before it is written.
    Body scratch;
    for (const Plane& plane : plan.planes) writer.value(*plane.node, writer.entry(scratch, false));
  }

  void defineInstances() {
    const TreeTable& instances = *plan.instances;
    Body body;
    const Term segment = body.hold("segment", call("segmentOf", {query, roundedUp(instances.tree.growth)}));
    const Term own = query.member("Subset", "subset");
    walkTree(
        writer, instances, body, own.member("int", "firstNode"), own.member("int", "endNode"),
        [&](const Term& box) {
          return call("crossesBox", {segment, box});
        },
        [&](const Term& leaf, const Term& index) {
          body.run(call("meetInstance", {query, leaf, index, segment, found}));
        });
    body.give(found);
    writer.module.add(Section::Marching, {"vec4", "meetInstances", {query, found}}, std::move(body));
    const Term row = rowAt(writer, instances.table, integer(0));
    instanceField = rowValue(writer, instances.table,
                             query.member("Subset", "subset").member(row->type, "row"), {.point = p});
  }

  void defineCells(const CellWalk& walk) {
    copyField = defineCellWalk(writer, walk);
    Body body;
    body.give(writer.value(*walk.whole, writer.entry(body, false)));
    allCopies = writer.define({"float", writer.module.names.fresh("allCopies"), {p}}, std::move(body));
  }

  /// Starts a new limit on the step, and keeps to it.
  Term safely(Body& body, const Term& value) const {
    if (!isSteep(plan)) return value;
    body.assign(stepLimit(), nothing());
    return call("safeStep", {body.hold("unsafe", value), stepLimit()});
  }

  void defineMap() {
    Body body;
    const Scope scope = writer.entry(body, false);
    if (writer.exprs.isAnimated()) body.run(call("animate", {}));
    if (hasSubsets(plan)) body.hold("subset", call("allShapes", {}));
    Term total = marched({p});
    if (plan.cells) total = call("min", {total, allCopies({p})});
    if (isSteep(plan)) {
      body.hold("limit", nothing());
      total = call("safeStep", {body.hold("unsafe", total), stepLimit()});
    }
    for (const Plane& plane : plan.planes)
      total = scope.shortened(call("min", {total, writer.value(*plane.node, scope)}));
    if (plan.instances) {
      total = body.hold("d", total);
      visitRowsNear(writer, *plan.instances, scope, total - roundedDown(plan.look.band), plan.look.band,
                    [&](const Term& row) {
                      body.assign(total,
                                  call("min", {total, safely(body, rowValue(writer, plan.instances->table,
                                                                            row, scope))}));
                    });
    }
    body.give(total);
    writer.module.add(Section::Scene, {"float", "map", {p}, mapComment}, std::move(body));
  }

  void defineField() {
    Body body;
    const Term own = query.member("Subset", "subset");
    const auto giveIf = [&](std::string_view flag, const Term& value) {
      body.giveIf(own.member("bool", flag), value);
    };
    if (isSteep(plan)) body.assign(stepLimit(), nothing());
    if (plan.startsInside) giveIf("isInside", -call("map", {p}));
    if (plan.instances) giveIf("isInstance", instanceField);
    for (Callable* function : {&marched, &copyField}) std::ranges::replace(function->context, subset(), own);
    if (plan.cells) giveIf("isCopy", copyField({p, own.member("vec3", "cell")}));
    body.give(marched({p}));
    if (!isSteep(plan))
      return writer.module.add(Section::Marching, {"float", "field", {query, p}}, std::move(body));

    writer.module.add(Section::Marching, {"float", "steepField", {query, p, {stepLimit(), "out"}}},
                      std::move(body));
    Body plain;
    plain.give(call("steepField", {query, p, plain.declare("float", "limit")}));
    writer.module.add(Section::Marching, {"float", "field", {query, p}}, std::move(plain));
  }

  ShapeWriter& writer;
  const Plan& plan;
  const Term p = variable("vec3", "p"), query = variable("Query", "query"), found = variable("vec4", "found");
  Callable marched, copyField, allCopies;
  Term instanceField;
};

} // namespace

bool defineFields(ShapeWriter& writer, bool forRays) { return FieldWriter(writer).define(forRays); }

} // namespace sdfc
