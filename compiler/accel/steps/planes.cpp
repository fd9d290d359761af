// Half spaces, which a ray meets in closed form.

#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/steps/placed.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/trace.hpp"

namespace sdfc {
namespace {

struct Planes final : Traversal {
  /// Each is a normal and an offset.
  std::vector<ExprId> planes;

  static Term termOf(ShapeWriter& writer, ExprId plane) {
    return writer.exprs.shared(Section::Scene, "plane", writer.exprs.perFrame(plane, "plane"),
                               "a normal and an offset");
  }

  void meet(ShapeWriter& writer, const Tracing& trace, Body& body) const override {
    writer.use(Section::Marching, "accel/steps/planes");
    for (const ExprId plane : planes)
      body.run(call("meetPlane", {trace.kind, trace.ray, trace.width, termOf(writer, plane), trace.end,
                                  trace.lit, trace.samples}));
  }

  Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const override {
    Term least = total;
    for (const ExprId id : planes) {
      const Term plane = termOf(writer, id);
      least =
          scope.shortened(call("min", {least, call("dot", {scope.point, plane.swizzle("xyz")}) - plane[3]}));
    }
    return least;
  }

  void describe(PlanPrinter& printer) const override {
    for (const PlanNode* node : nodes) printer.under("in closed form:", [&] { printer.node(*node); });
  }
};

std::optional<ExprId> asPlane(Graph& graph, ShapeId id) {
  const auto [shape, moved, turn] = placementOf(graph, id);
  if (shape->primitive != &primitiveNamed("plane") || !graph.isConstant(shape->args[0])) return std::nullopt;
  const ExprId normal = graph.constant(turned(turn, Vec3(graph[shape->args[0]].value)));
  const ExprId offset =
      moved ? graph.apply(Op::Add, {shape->args[1], graph.apply(Op::Dot, {normal, *moved})}) : shape->args[1];
  return graph.vector({normal, offset}, 4);
}

} // namespace

std::shared_ptr<Traversal> takePlanes(Planner& planner, std::vector<ShapeId>& members, const Request& top) {
  // Each is tested by every ray, and adds to the code at every call of `trace`.
  constexpr std::size_t mostPlanes = 64;
  const auto made = std::make_shared<Planes>();
  std::erase_if(members, [&](ShapeId member) {
    const std::optional<ExprId> plane = asPlane(planner.graph, member);
    if (!plane || made->planes.size() == mostPlanes) return false;
    made->planes.push_back(*plane);
    made->cost +=
        made->nodes.emplace_back(planner.planShape(member, {.level = top.level, .band = top.band}))->cost;
    return true;
  });
  return made->planes.empty() ? nullptr : made;
}

} // namespace sdfc
