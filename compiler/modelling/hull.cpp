#include "compiler/library/outlines.hpp"
#include "compiler/modelling/measure.hpp"
#include "compiler/modelling/polytope.hpp"
#include "compiler/modelling/skeleton.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

void gatherMembers(const Graph& graph, ShapeId id, std::vector<ShapeId>& members) {
  if (!graph[id].is(ops::unite) && !graph[id].is(ops::mark)) return members.push_back(id);
  for (const ShapeId child : graph[id].children) gatherMembers(graph, child, members);
}

std::optional<ShapeId> hullOfTwoBalls(Call& call, const std::vector<ShapeId>& members) {
  Context& context = call.context;
  if (members.size() != 2) return std::nullopt;
  const std::optional<Skeleton> a = skeletonOf(call.maths, members[0]),
                                b = skeletonOf(call.maths, members[1]);
  if (!a || !b || a->corners.size() + b->corners.size() > 2) return std::nullopt;
  Shape rod{.op = &ops::primitive, .primitive = &primitiveNamed("capsule")};
  for (const Value& arg : {a->corners[0], b->corners[0], a->radius, b->radius})
    rod.args.push_back(context.toExpr(arg, call.span));
  const ShapeId solid = context.add(std::move(rod), call.span);
  return context.graph[members[0]].dimensions == 2 ? call.wrap(ops::slice, solid, {}) : solid;
}

/// The radius of a ball that the still shape has grown by.
double roundingOf(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  const auto least = [&](int arg) {
    const Expr& given = graph[shape.args[arg]];
    return given.width == 1 ? given.value.x : minOf(Vec3(given.value));
  };
  if (shape.name() == "sphere") return least(0);
  if (shape.name() == "torus") return least(1);
  if (shape.name() == "capsule") return std::min(least(2), least(3));
  if (shape.name() == "box") return std::min(least(0), least(1));
  if (shape.name() == "cylinder") return std::min({least(0), least(1), least(2)});
  if (!keepsForm(graph, shape) && !shape.is(ops::unite) && !isRepeat(shape) && !shape.is(ops::symmetry))
    return 0;
  double radius = infinity;
  for (const ShapeId child : shape.children) radius = std::min(radius, roundingOf(graph, child));
  return shape.is(ops::scale) ? radius * std::abs(least(0)) : radius;
}

/// Of the members once they have shrunk by `rounding`.
ConvexHull solidAround(Call& call, const std::vector<ShapeId>& members, double rounding) {
  constexpr int firstWays = 1500, mostRounds = 6;
  std::deque<Support> supports;
  for (const ShapeId member : members) supports.emplace_back(call, member);
  std::vector<Vec3> points;
  Box box;
  const auto look = [&](Vec3 way) {
    std::optional<Vec3> best;
    call.context.spend(supports.size(), call.span);
    for (Support& support : supports)
      if (const auto own = support.farthest(way); own && (!best || glm::dot(*own - *best, way) > 0))
        best = own;
    if (!best) throw CompileError(call.span, "these shapes are empty, so they have no hull");
    box = hull(box, {*best, *best});
    return points.emplace_back(*best - rounding * way);
  };
  for (int i = 0; i < firstWays; ++i) {
    const double height = (2.0 * i + 1) / firstWays - 1, turn = 2.39996322972865 * i,
                 radius = std::sqrt(1 - height * height);
    look({radius * std::cos(turn), height, radius * std::sin(turn)});
  }
  const double size = std::max(2 * maxOf(box.half()), 1e-9);
  // A shallow corner is seen only from the face that hides it.
  for (int round = 1;; ++round) {
    ConvexHull solid(points, size / 620);
    bool isClose = true;
    for (const ConvexHull::Face& face : solid.faces)
      isClose &=
          glm::dot(look(solid.normalOf(face)) - solid.placeOf(face[0]), solid.normalOf(face)) < size / 540;
    if (isClose || round == mostRounds) return solid;
  }
}

ShapeId hullOfStill(Call& call, ShapeId all) {
  Context& context = call.context;
  Graph& graph = context.graph;
  std::vector<ShapeId> members;
  gatherMembers(graph, all, members);
  const std::string key = fmt::format("hull {}", static_cast<std::uint32_t>(all));
  if (graph[all].dimensions == 2)
    return shapeInside(call, key, [&] {
      Polyline points;
      for (const ShapeId member : members) {
        if (const auto own = skeletonOf(call.maths, member))
          for (const Value& corner : own->corners)
            if (corner.as<Numbers>() && own->radius.as<Numbers>() && own->radius.as<Numbers>()->value.x == 0)
              points.emplace_back(corner.as<Numbers>()->value);
        for (const Polyline& line : outlineOf(call, member))
          points.insert(points.end(), line.begin(), line.end());
      }
      return points.empty() ? std::vector<Polyline>()
                            : std::vector<Polyline>{convexOutline(std::move(points))};
    });

  const double rounding = graph[all].nodes < 2000 ? roundingOf(graph, all) : 0;
  const Primitive* made = outlineFor(call, key, [&](const std::string& function) {
    return polytope(solidAround(call, members, rounding), function);
  });
  ShapeId solid = context.add({.op = &ops::primitive, .primitive = made}, call.span);
  if (rounding > 0) solid = call.wrap(ops::offset, solid, {graph.constant(rounding)});
  // Where it is curved, the shapes themselves hide its facets.
  constexpr std::size_t fewWords = 8 * 60;
  return made->words.size() > fewWords && graph[all].primitives <= 16
             ? context.add({.op = &ops::unite, .children = {solid, all}}, call.span)
             : solid;
}

Value convexHull(Call& call) {
  Context& context = call.context;
  Shape given{.op = &ops::unite};
  int dimensions = 0;
  for (const Argument& argument : call.rest)
    context.gatherShapes(argument.value, argument.span, "hull", given.children, dimensions);
  const ShapeId all = context.add(std::move(given), call.span);
  if (context.graph[all].is(ops::empty)) return all;
  std::vector<ShapeId> members;
  gatherMembers(context.graph, withoutPaint(context.graph, all), members);
  if (const std::optional<ShapeId> rod = hullOfTwoBalls(call, members)) return dressedAs(call, *rod, all);

  const std::optional<ShapeId> still = stillShape(call, all);
  if (!still)
    throw CompileError(
        call.span,
        "the shapes of `hull` must be known while compiling, unless they are two spheres or two circles",
        "move or turn the hull as a whole, or join hulls of two spheres each");
  const Box box = Bounds(context.scene, {}).of(*still);
  if (box.empty()) return context.graph.empty();
  if (!box.finite())
    throw CompileError(call.span, "an endless shape has no hull", "cut it off with `& box(2)`");
  return dressedAs(call, hullOfStill(call, *still), all);
}

} // namespace

Builtin hullBuiltin() {
  return {"hull(shapes...)",
          "The least convex shape around them, in 2D or 3D, to within 1/500 of its size. For two spheres or "
          "two circles it is exact, and they may move. "
          "Other shapes must stand still, and their params are folded in. It has the paint of the nearest.",
          "hull(sphere(0.4).translate(y=1), cylinder(0.3, 0.1).translate(x=0.7).repeat_radial(3))",
          convexHull};
}

} // namespace sdfc
