// Plain balls and boxes, which a path meets in closed form. A march would take dozens of steps to leave one
// wall and settle on the next. The live picture marches them, since its soft shadows need their fields.

#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/steps/placed.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/trace.hpp"

namespace sdfc {
namespace {

struct Solids final : Traversal {
  static Term crossingOf(ShapeWriter& writer, ShapeId id, const Term& ray) {
    const auto [shape, offset, turn] = placementOf(writer.graph, id);
    const Term centre = offset ? writer.exprs.perFrame(*offset, "centre") : Term(Vec3(0)),
               size = writer.exprs.perFrame(shape->args[0], "size");
    if (shape->primitive->isRound) return call("ballCrossing", {ray, centre, size});
    if (turn == noTurn) return call("boxCrossing", {ray, centre, size});
    const glm::dmat3 axes = matrixOf(turn);
    return call("turnedBoxCrossing", {ray, centre, size, call("mat3", "mat3", {axes[0], axes[1], axes[2]})});
  }

  Term fieldAt(ShapeWriter& writer, const Term& p) const {
    return writer.once(this, "field", [&] {
      Body body;
      const Scope scope = writer.entry(body, false);
      const Term d = body.hold("d", nothing());
      for (const PlanNode* node : nodes) body.assign(d, call("min", {d, writer.value(*node, scope)}));
      body.give(d);
      return writer.define(
          {"float", writer.module.names.fresh("solids"), {scope.point}, "The plain balls and boxes."},
          std::move(body));
    })({p});
  }

  void meet(ShapeWriter& writer, const Tracing& trace, Body& body) const override {
    writer.use(Section::Marching, "accel/steps/solids");
    Body crossing;
    const Term t = crossing.hold("t", nothing());
    for (const ShapeId id : members) crossing.assign(t, call("min", {t, crossingOf(writer, id, trace.ray)}));
    crossing.give(t);
    const Function function{
        "float", "solidsCrossing", {trace.ray}, "Where a ray meets the plain balls and boxes."};
    writer.module.add(Section::Marching, function, std::move(crossing));

    const std::size_t mark = body.mark();
    body.openIf(trace.is("NORMAL"));
    const Term corner = body.hold("corner", call("vec3", {trace.width}));
    body.openFor("i", zero(), integer(4));
    const Term d = fieldAt(writer, trace.ray.member("vec3", "origin") + corner);
    body.assign(trace.samples,
                call("vec4", {trace.samples.swizzle("yzw"), call("min", {trace.samples[0], d})}));
    body.assign(corner, call("vec3", {-corner[1], corner[0], -corner[2]}));
    body.close();
    body.otherwise();
    const Term first = body.hold("first", function({trace.ray}));
    body.assign(trace.lit, choose(infix(first, "<", trace.end), 0.0, trace.lit));
    body.assign(trace.end, call("min", {trace.end, first}));
    body.close();
    body.release(mark);
  }

  Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const override {
    return call("min", {total, fieldAt(writer, scope.point)});
  }

  void describe(PlanPrinter& printer) const override {
    for (const PlanNode* node : nodes) printer.under("in closed form:", [&] { printer.node(*node); });
  }

  std::vector<ShapeId> members;
};

bool isPlainSolid(const Graph& graph, ShapeId id) {
  const Shape& shape = *placementOf(graph, id).shape;
  return shape.primitive == &primitiveNamed("sphere") ||
         (shape.primitive == &primitiveNamed("box") && graph.isConstant(shape.args[1], 0));
}

} // namespace

std::shared_ptr<Traversal> takeSolids(Planner& planner, std::vector<ShapeId>& members, const Request& top) {
  // Every ray tests them all. Past this many, a hierarchy does better.
  constexpr std::size_t mostSolids = 24;
  if (!planner.plan.look.tracesPaths || !planner.options.form.empty()) return nullptr;
  const auto isPlain = [&](ShapeId id) { return isPlainSolid(planner.graph, id); };
  const auto made = std::make_shared<Solids>();
  std::ranges::copy_if(members, std::back_inserter(made->members), isPlain);
  if (made->members.empty() || made->members.size() > mostSolids) return nullptr;
  std::erase_if(members, isPlain);
  for (const ShapeId id : made->members)
    made->cost += made->nodes.emplace_back(planner.planShape(id, {.level = top.level}))->cost;
  return made;
}

} // namespace sdfc
