// Half spaces, which a ray meets in closed form.

#include "compiler/accel/accelerators.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/scene/rotation.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {
namespace {

struct Plane {
  ExprId normal, offset;
};

struct Planes final : Traversal {
  std::vector<Plane> planes;

  Term meet(ShapeWriter& writer, const Term& query, const Term& found) const override {
    writer.use(Section::Marching, "accel/steps/planes");
    Term least = found;
    for (const Plane& plane : planes)
      least = call("min", {least, call("meetPlane", {query, writer.exprs.perFrame(plane.normal, "normal"),
                                                     writer.exprs.perFrame(plane.offset, "level")})});
    return least;
  }

  Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const override {
    Term least = total;
    for (const PlanNode* node : nodes)
      least = scope.shortened(call("min", {least, writer.value(*node, scope)}));
    return least;
  }

  void describe(PlanPrinter& printer) const override {
    for (const PlanNode* node : nodes) printer.under("in closed form:", [&] { printer.node(*node); });
  }
};

std::optional<Plane> asPlane(Graph& graph, ShapeId id) {
  const Shape* shape = &graph[id];
  while (isPaint(*shape)) shape = &graph[shape->child()];
  std::optional<ExprId> moved;
  if (shape->is(ops::translate)) {
    moved = shape->args[0];
    shape = &graph[shape->child()];
  }
  Vec4 turn = noTurn;
  if (shape->is(ops::orient)) {
    turn = graph[shape->args[0]].value;
    shape = &graph[shape->child()];
  }
  if (shape->primitive != &primitiveNamed("plane") || !graph.isConstant(shape->args[0])) return std::nullopt;
  const ExprId normal = graph.constant(turned(turn, Vec3(graph[shape->args[0]].value)));
  const ExprId offset =
      moved ? graph.apply(Op::Add, {shape->args[1], graph.apply(Op::Dot, {normal, *moved})}) : shape->args[1];
  return Plane{normal, offset};
}

} // namespace

std::shared_ptr<Traversal> takePlanes(Planner& planner, std::vector<ShapeId>& members, const Request& top) {
  // Their closed forms are one expression, and browsers refuse deep ones.
  constexpr std::size_t mostPlanes = 64;
  const auto made = std::make_shared<Planes>();
  std::erase_if(members, [&](ShapeId member) {
    const std::optional<Plane> plane = asPlane(planner.graph, member);
    if (!plane || made->planes.size() == mostPlanes) return false;
    made->planes.push_back(*plane);
    made->cost +=
        made->nodes.emplace_back(planner.planShape(member, {.level = top.level, .band = top.band}))->cost;
    return true;
  });
  return made->planes.empty() ? nullptr : made;
}

} // namespace sdfc
