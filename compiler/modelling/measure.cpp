#include "compiler/modelling/measure.hpp"

#include "compiler/analysis/slopes.hpp"
#include "compiler/library/outlines.hpp"
#include "compiler/mesh/export/export.hpp"
#include "compiler/modelling/skeleton.hpp"
#include "compiler/outline/filled.hpp"
#include "compiler/scene/replacer.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

ShapeId stripped(Graph& graph, ShapeId id, std::map<ShapeId, ShapeId>& known) {
  const Shape& shape = graph[id];
  if (!shape.painted) return id;
  if (isPaint(shape) || shape.is(ops::dressed)) return stripped(graph, shape.child(), known);
  if (const auto found = known.find(id); found != known.end()) return found->second;
  std::vector<ShapeId> children = shape.children;
  for (ShapeId& child : children) child = stripped(graph, child, known);
  return known[id] = graph.withChildren(id, std::move(children));
}

bool isDistanceFromAfar(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.primitive) return shape.primitive->isExact;
  const bool grows =
      shape.is(ops::offset) && graph.isConstant(shape.args[0]) && graph[shape.args[0]].value.x >= 0;
  const bool keeps = keepsForm(graph, shape) || shape.is(ops::unite) || isRepeat(shape) || grows ||
                     (shape.is(ops::extrude) && graph.isConstant(shape.args[1], 0));
  return keeps && shape.nodes < 2000 &&
         std::ranges::all_of(shape.children, [&](ShapeId child) { return isDistanceFromAfar(graph, child); });
}

} // namespace

ShapeId withoutPaint(Graph& graph, ShapeId id) {
  std::map<ShapeId, ShapeId> known;
  return stripped(graph, id, known);
}

ShapeId dressedAs(Call& call, ShapeId solid, ShapeId look) {
  const Graph& graph = call.context.graph;
  if (!graph[look].painted || graph[solid].is(ops::empty)) return solid;
  if (isMaterial(graph[look]) && !graph[graph[look].child()].painted)
    return call.context.graph.withChildren(look, {solid});
  return call.context.add({.op = &ops::dressed, .children = {solid, look}}, call.span);
}

std::optional<ShapeId> stillShape(Call& call, ShapeId id) {
  Context& context = call.context;
  id = withoutPaint(context.graph, id);
  if ((context.graph[id].reads & ~reads::param) != 0 || context.graph[id].isForeign) return std::nullopt;
  return Replacer(context.graph, reads::param, [&](ExprId param) {
    return context.toExpr(context.settle(param, "a shape", call.span), call.span);
  })(id);
}

std::vector<Polyline> outlineOf(Call& call, ShapeId id, double level) {
  FieldEvaluator cpu(call.context.scene, {});
  const Box box = cpu.bounds.of(id, level);
  if (box.empty() || maxOf(box.half()) == 0) return {};
  call.context.spend(20'000 + 2'000 * static_cast<std::size_t>(cpu.graph[id].nodes), call.span);
  const double slope = Slopes(cpu.bounds).of(id, maxOf(box.half()), box).guess;
  return traced([&](Vec2 p) { return cpu.field(id, Vec3(p, 0)) - level; }, box, slope);
}

ShapeId shapeInside(Call& call, const std::string& key,
                    const std::function<std::vector<Polyline>()>& outline) {
  const Primitive* made = outlineFor(call, key, [&](const std::string& function) {
    const std::vector<Curve> edge = fitted(outline());
    limits::curves.check(static_cast<double>(edge.size()), call.span);
    return filled(edge, "outline", function);
  });
  return made->words.empty() ? call.context.graph.empty()
                             : call.context.add({.op = &ops::primitive, .primitive = made}, call.span);
}

Support::Support(Call& asking, ShapeId measured)
    : call(asking), id(measured), cpu(asking.context.scene, {}), box(cpu.bounds.of(id)) {
  if (!isDistanceFromAfar(cpu.graph, id)) findPoints();
}

std::optional<Vec3> Support::farthest(Vec3 way) {
  if (!points)
    if (const std::optional<Vec3> found = seenFromAfar(way)) return found;
  if (!points) findPoints();
  if (!points || points->empty()) return std::nullopt;
  return std::ranges::max(*points, {}, [&](Vec3 p) { return glm::dot(p, way); });
}

// The point that is nearest to one far away.
std::optional<Vec3> Support::seenFromAfar(Vec3 way) {
  const double size = maxOf(box.half()), step = 0.1 * size;
  if (size == 0) return box.centre();
  // A little askew, as two points are often equally near along an axis.
  Vec3 afar = box.centre() + size * (1e5 * way + Vec3(1.41, 1.73, 2.23)), gradient(0);
  if (cpu.graph[id].dimensions == 2) afar.z = 0;
  for (int axis = 0; axis < 3; ++axis)
    gradient[axis] =
        cpu.field(id, afar + step * unitAxis(axis)) - cpu.field(id, afar - step * unitAxis(axis));
  const Vec3 found = afar - cpu.field(id, afar) * glm::normalize(gradient);
  return std::abs(cpu.field(id, found)) < 2e-4 * size ? std::optional(found) : std::nullopt;
}

void Support::findPoints() {
  std::vector<Vec3>& found = points.emplace();
  if (box.empty()) return;
  if (cpu.graph[id].dimensions == 2) {
    for (const Polyline& line : outlineOf(call, id))
      for (const Vec2 p : line) found.emplace_back(p, 0);
    return;
  }
  constexpr int cells = 96;
  call.context.spend(200'000, call.span);
  Scene scene{.graph = call.context.graph, .root = id, .params = call.context.scene.params};
  ExportedMesh exported;
  try {
    exported =
        exportMesh(scene, {.resolution = cells, .colors = false, .tolerance = maxOf(box.half()) / 1500});
  } catch (const CompileError&) {
    exported = {};
  }
  // It is then thin in places, and the export knows how to keep those.
  if (exported.mesh.vertices.empty() || !exported.warnings.empty()) try {
      exported = exportMesh(std::move(scene), {.colors = false});
    } catch (const CompileError&) {
      throw CompileError(call.span, "this shape is empty or too thin to be measured");
    }
  found.assign(exported.mesh.vertices.begin(), exported.mesh.vertices.end());
}

} // namespace sdfc
