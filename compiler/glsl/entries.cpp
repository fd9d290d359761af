#include "compiler/glsl/entries.hpp"

#include "compiler/plan/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

void writeAims(const std::vector<Aim>& aims, ExprWriter& exprs, Body& body) {
  for (const Aim& aim : aims) {
    if (aim.box.empty()) continue;
    const std::vector<Text> box{{"beam"}, literal(aim.box.low), literal(aim.box.high)};
    if (!aim.inner.empty()) {
      body.open(fmt::format("if ({})", call("crosses", box).code));
      body.line(fmt::format("{} |= {};", maskName(aim.bit), maskValue(aim.bit)));
      writeAims(aim.inner, exprs, body);
      body.close();
      continue;
    }
    const Text inside =
        aim.centre ? call("throughBall", {{"beam"}, exprs.perFrame(*aim.centre), literal(aim.radius)})
                   : call("crossing", box);
    const std::string widen = fmt::format("widen(span, {})", inside.code);
    body.line(aim.bit < 0 ? widen + ";"
                          : fmt::format("{} |= {} ? {} : 0u;", maskName(aim.bit), widen, maskValue(aim.bit)));
  }
}

void setMasks(const Plan& plan, std::string_view value, Body& body) {
  for (int bit = 0; bit < plan.bits; bit += 32) body.line(fmt::format("{} = {};", maskName(bit), value));
}

std::string aimFunction(const Plan& plan, ExprWriter& exprs) {
  if (plan.bits == 0 && plan.aims.size() == 1)
    return fmt::format("vec2 aim(Beam beam) {{ return crossing(beam, {}, {}); }}",
                       literal(plan.aims[0].box.low).code, literal(plan.aims[0].box.high).code);
  Body body;
  setMasks(plan, "0u", body);
  body.line("vec2 span = vec2(NOTHING, 0.0);");
  writeAims(plan.aims, exprs, body);
  body.line("return span;");
  return "// Marks the shapes that a beam comes near, and returns the stretch of it that needs marching.\n" +
         body.under("vec2 aim(Beam beam)");
}

/// Joins the grounds, and then `rest` if there is any.
Text withGrounds(const Plan& plan, ShapeWriter& shapes, const ShapeWriter::Place& place,
                 std::optional<Text> rest) {
  for (const Ground& ground : plan.grounds) {
    const Text value = shapes.value(ground.node, place);
    rest = rest ? call(place.base ? "closest" : "min", {*rest, value}) : value;
    if (plan.grounds.size() > 1)
      rest = place.body->hold(place.base ? "Surface" : "float", place.base ? "s" : "d", *rest);
  }
  return rest.value_or(shapes.surface({"NOTHING"}, place));
}

Body surfaceBody(const Plan& plan, ShapeWriter& shapes) {
  Body body;
  const ShapeWriter::Place place = shapes.entry(body, true);
  Text total = withGrounds(plan, shapes, place,
                           plan.solids < 0 ? std::nullopt : std::optional(shapes.value(plan.solids, place)));
  if (plan.parts >= 0) {
    total = body.named("Surface", "s", total);
    body.open("if (hitPart >= 0)");
    body.line("PartRow row = partRow(hitPart);");
    body.assign(total, call("closest", {total, shapes.rowValue(plan.parts, place)}));
    body.close();
  }
  body.line(fmt::format("return {};", total.code));
  return body;
}

Body mapBody(const Plan& plan, ShapeWriter& shapes, bool isAnimated) {
  Body body;
  const ShapeWriter::Place place = shapes.entry(body, false);
  const auto safe = [&](const Text& d) { return isSteep(plan) ? call("safeStep", {d}) : d; };
  if (isAnimated) body.line("animate();");
  setMasks(plan, "~0u", body);
  Text total =
      withGrounds(plan, shapes, place,
                  plan.solids < 0 ? std::nullopt : std::optional(safe(call("solids", {place.point}))));
  if (plan.parts >= 0) {
    total = body.hold("float", "d", total);
    shapes.walkTree(plan.parts, place, infix(total, "-", literal(roundedDown(plan.look.band))),
                    plan.look.band, [&](const Text& row) {
                      body.assign(total, call("min", {total, safe(row)}));
                    });
  }
  body.line(fmt::format("return {};", total.code));
  return body;
}

} // namespace

Entries writeEntries(const Plan& plan, ShapeWriter& shapes, ExprWriter& exprs, bool isPainted,
                     bool standsAlone) {
  Body solids, nearby, grounds;
  if (plan.solids >= 0) {
    if (isSteep(plan)) solids.line("stepLimit = NOTHING;");
    solids.line(fmt::format("return {};", shapes.value(plan.solids, shapes.entry(solids, false)).code));
  }
  const auto callSolids = plan.solids < 0 ? std::nullopt : std::optional(call("solids", {{"p"}}));
  nearby.line(
      fmt::format("return {};", withGrounds(plan, shapes, shapes.entry(nearby, false), callSolids).code));
  grounds.line(
      fmt::format("return {};", withGrounds(plan, shapes, shapes.entry(grounds, false), std::nullopt).code));
  if (plan.parts >= 0) shapes.table(plan.parts, false);
  const Body surface = isPainted || standsAlone ? surfaceBody(plan, shapes) : Body{};

  Entries entries{.aim = aimFunction(plan, exprs),
                  .solids = "solids",
                  .nearby = plan.grounds.empty() ? "solids" : "nearby"};
  const auto define = [&](const std::string& code) { entries.definitions += code + "\n\n"; };
  const std::string mapComment = "// The distance from p to the scene, or less. It is negative inside.\n";
  if (plan.grounds.empty() && plan.parts < 0 && plan.bits == 0 && !isSteep(plan) && !exprs.isAnimated()) {
    entries.solids = entries.nearby = "map";
    define(mapComment + solids.under("float map(vec3 p)"));
  } else {
    define(solids.under("float solids(vec3 p)"));
    define(grounds.under("float grounds(vec3 p)"));
    define(nearby.under("float nearby(vec3 p)"));
    define(mapComment + mapBody(plan, shapes, exprs.isAnimated()).under("float map(vec3 p)"));
  }
  define("// The rows nearest to the last probe and to the last hit.\nint nearestPart, hitPart;");
  define(
      fmt::format("// The material at p, where the normal is n.\nSurface surface(vec3 p, vec3 n) {{\n{}{}}}",
                  standsAlone && exprs.isAnimated() ? "  animate();\n" : "", surface.statements()));
  return entries;
}

} // namespace sdfc
