// The operators that carry a 2D shape along something.
#include "compiler/operators/profile.hpp"
#include "compiler/operators/record.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sdfc {
namespace {

std::vector<Vec3> routeOf(const Arg& given) {
  Context& context = given.call.context;
  const auto* list = given.value.as<List>();
  if (!list) given.reject("a list of at least 2 points");
  std::vector<Vec3> points;
  for (const Value& item : list->cells->items) {
    const Arg point =
        given.with(context.settle(given.with(item).ofWidth(3), "the route of `sweep`", given.span));
    const Vec3 place(context.graph[point.vector(3)].value);
    if (points.empty() || glm::distance(place, points.back()) > 1e-9 * glm::length(place))
      points.push_back(place);
  }
  if (points.size() < 2) given.reject("a list of at least 2 different points");
  return points;
}

/// Ends a leg of a sweep at two planes, each a normal and an offset. A plain cut would leave a face inside
/// the joint, and a rib round it under an offset. So beyond a plane the field goes on, rising at least as
/// fast as its mirror image, the next leg's. That is steep, but the next leg is lower there, and so the sweep
/// is not.
const struct Mitre final : NoSteeper<FieldMap> {
  Mitre()
      : NoSteeper({.name = "mitre",
                   .effect = Effect::Reshapes,
                   .arguments = {{"back", Role::Value},
                                 {"backOffset", Role::Offset},
                                 {"front", Role::Value},
                                 {"frontOffset", Role::Offset}}}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  double fieldAt(Values values, Vec3 p, double d) const override {
    double field = d;
    for (const int plane : {0, 2}) {
      const Vec3 normal = values.vector(plane);
      const double past = glm::dot(p, normal) - values.number(plane + 1);
      field = std::max({field, d + 2 * glm::length(Vec2(normal)) * past, past + std::min(d, 0.0)});
    }
    return field;
  }
  Interval rangeAt(Ranges, const Box&, Interval d) const override { return {d.low, infinity}; }
  Term writeField(const Terms& terms, const Term& d) const override {
    return call("mitre", {d, terms.p(), terms[0], terms[1], terms[2], terms[3]});
  }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double level) const override { return level; }
  double cost(const Shape&) const override { return 12; }
} mitreRecord;

/// Keeps the legs of a sweep together, since one that is marched or pruned alone overstates its distance.
const struct Legs final : NoSteeper<FieldMap> {
  Legs() : NoSteeper({"sweep", Effect::Reshapes}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  double fieldAt(Values, Vec3, double d) const override { return d; }
  Interval rangeAt(Ranges, const Box&, Interval d) const override { return d; }
  Term writeField(const Terms&, const Term& d) const override { return d; }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double level) const override { return level; }
  double cost(const Shape&) const override { return 0; }
} legsRecord;

/// What lies behind the plane through `point`.
ShapeId behind(Call& call, ShapeId shape, Vec3 point, Vec3 outward) {
  Graph& graph = call.context.graph;
  const ShapeId beyond =
      call.context.add({.op = &ops::primitive,
                        .args = {graph.constant(-outward), graph.constant(-glm::dot(point, outward))},
                        .primitive = &primitiveNamed("plane")},
                       call.span);
  return call.context.add({.op = &ops::subtract, .children = {shape, beyond}}, call.span);
}

/// A union of extrusions, each ended at the planes that halve its two corners.
Value sweep(Call& call) {
  Context& context = call.context;
  Graph& graph = context.graph;
  const ShapeId profile = flatShape(call[0]);
  if (graph[profile].is(ops::empty)) return profile;
  const Box box = Bounds(context.scene, {}).of(profile);
  if (!box.finite()) call[0].reject("a shape of finite size");
  const double radius = glm::length(box.reach());
  std::vector<Vec3> points = routeOf(call[1]);
  const std::size_t legs = points.size() - 1;
  const bool isClosed = legs > 2 && glm::distance(points[0], points[legs]) < 1e-6 * radius;
  const auto heading = [&](std::size_t leg) { return glm::normalize(points[leg + 1] - points[leg]); };
  std::vector along{0.0};
  for (std::size_t leg = 0; leg < legs; ++leg)
    along.push_back(along[leg] + glm::distance(points[leg], points[leg + 1]));

  // The profile's Y starts as near to the world's as it can, and then turns no more than the route does.
  Vec3 up = std::abs(heading(0).y) < 1 - 1e-9 ? Vec3(0, 1, 0) : Vec3(0, 0, -heading(0).y);
  up = glm::normalize(up - heading(0) * glm::dot(up, heading(0)));
  Shape all{.op = &ops::unite};
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const Vec3 way = heading(leg), before = leg > 0 || isClosed ? heading((leg + legs - 1) % legs) : way,
               after = leg + 1 < legs || isClosed ? heading((leg + 1) % legs) : way;
    if (glm::dot(way, after) < -0.95)
      throw CompileError(call[1].span, "the route of `sweep` turns back on itself",
                         "add a point between, to make two gentler corners");
    const glm::dmat3 frame(glm::cross(up, way), up, way);
    const double half = glm::distance(points[leg], points[leg + 1]) / 2;
    const auto mitre = [&](Vec3 other) {
      return radius * glm::length(way - other) / glm::length(way + other);
    };
    std::vector<ExprId> planes;
    for (const auto& [other, end] : {std::pair{before, -1.0}, {after, 1.0}}) {
      const Vec3 outward = glm::normalize(way + other) * end * frame;
      planes.push_back(graph.constant(outward));
      // Neighbours overlap a little, so that rounding leaves no groove between them.
      const bool isJoined = isClosed || (end < 0 ? leg > 0 : leg + 1 < legs);
      planes.push_back(graph.constant(outward.z * end * half + (isJoined ? 1e-3 * radius : 0)));
    }
    const double reach = half + radius + std::max(mitre(before), mitre(after));
    ShapeId piece = call.wrap(
        mitreRecord, call.wrap(ops::extrude, profile, {graph.constant(reach), graph.constant(0)}), planes);
    const Vec3 middle = (points[leg] + points[leg + 1]) / 2.0;
    // A flat end also cuts the legs that reach it from within the next ones.
    if (!isClosed && along[leg] < radius && glm::dot(way, heading(0)) > 0.7)
      piece = behind(call, piece, (points[0] - middle) * frame, -heading(0) * frame);
    if (!isClosed && along[legs] - along[leg + 1] < radius && glm::dot(way, heading(legs - 1)) > 0.7)
      piece = behind(call, piece, (points[legs] - middle) * frame, heading(legs - 1) * frame);
    const glm::dquat turn = glm::quat_cast(frame);
    piece = call.wrap(ops::orient, piece, {graph.constant(Numbers{{turn.x, turn.y, turn.z, turn.w}, 4})});
    all.children.push_back(call.wrap(ops::translate, piece, {graph.constant(middle)}));
    up = glm::reflect(up, glm::normalize(way + after));
  }
  return call.wrap(legsRecord, context.add(std::move(all), call.span), {});
}

/// From the middle of one end to that of the other. Ends that are nearly in line count as in line.
Vec3 leanBetween(const Scene& scene, ShapeId a, ShapeId b) {
  Bounds bounds(scene, {});
  const Box from = bounds.of(a), to = bounds.of(b);
  if (!from.finite() || !to.finite() || from.empty() || to.empty()) return Vec3(0);
  const Vec3 lean = (to.centre() - from.centre()) * Vec3(1, 1, 0);
  return glm::length(lean) < 0.25 * std::min(maxOf(from.half()), maxOf(to.half())) ? Vec3(0) : lean;
}

const struct Loft final : Operator {
  Loft()
      : Operator({.name = "loft",
                  .effect = Effect::Steepens,
                  .arguments = {{"halfHeight", Role::Size}, {"lean", Role::Structure}},
                  .dimensions = 3}) {}
  std::vector<Builtin> builtins() const override {
    return {{"sweep(profile, points)",
             "Carries a 2D shape along a list of 3D points, with mitred corners and flat ends. Its Y starts "
             "upward, and turns no more than the route does, so along a spiral it banks. If the last point "
             "is the first, the route is closed. The points are folded in.",
             "star(5, 0.25, 0.14).sweep([[-1, 0, 0], [0, 0, 0], [0.5, 0.7, 0], [0.5, 0.7, 1]])", sweep},
            {"loft(a, b, half_height)",
             "A solid along Z, as from `extrude`, whose section changes from the 2D shape `a` at the back to "
             "`b` at the front. If they are apart, it leans from the one to the other. Thin walls must "
             "overlap seen along Z, so for a funnel loft two solids and subtract one.",
             "loft(rect(0.8), circle(0.4), 0.7)", [this](Call& call) -> Value {
               const ShapeId a = flatShape(call[0]), b = flatShape(call[1]);
               for (const Arg& side : {call[0], call[1]})
                 if (call.context.graph[side.shape()].is(ops::empty))
                   side.reject("a shape that is not empty");
               return call.context.add(
                   {.op = this,
                    .children = {a, b},
                    .args = {call[2].positive().number(),
                             call.context.graph.constant(leanBetween(call.context.scene, a, b))}},
                   call.span);
             }}};
  }
  static double share(Values values, Vec3 p) {
    return std::clamp(0.5 + 0.5 * p.z / std::max(values.number(0), 1e-20), 0.0, 1.0);
  }
  static Vec3 placeIn(int end, Values values, Vec3 p) {
    return Vec3(p.x, p.y, 0) + (end - share(values, p)) * values.vector(1);
  }
  static Vec3 leanOf(const Graph& graph, const Shape& shape) { return Vec3(graph[shape.args[1]].value); }
  static double capped(Values values, Vec3 p, double a, double b) {
    const Vec2 beyond(glm::mix(a, b, share(values, p)), std::abs(p.z) - values.number(0));
    return std::min(std::max(beyond.x, beyond.y), 0.0) + glm::length(glm::max(beyond, 0.0));
  }
  double field(Values values, Vec3 p) const override {
    const std::vector<ShapeId>& ends = values.shape.children;
    return capped(values, p, values.cpu.field(ends[0], placeIn(0, values, p)),
                  values.cpu.field(ends[1], placeIn(1, values, p)));
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    const Painted a = values.cpu.paint(values.shape.children[0], placeIn(0, values, p), normal, base),
                  b = values.cpu.paint(values.shape.children[1], placeIn(1, values, p), normal, base);
    return {capped(values, p, a.field, b.field), mixed(a.material, b.material, share(values, p))};
  }
  Box bounds(Ranges ranges, double level) const override {
    const Vec3 lean = leanOf(ranges.bounds.graph, ranges.shape);
    const Box a = ranges.ofOperand(level), b = ranges.bounds.of(ranges.shape.children[1], level);
    return hull(hull(a, {a.low + lean, a.high + lean}), hull(b, {b.low - lean, b.high - lean}))
        .grown({0, 0, std::max(ranges.number(0).high, 0.0) + level});
  }
  double operandLevel(Ranges, double) const override { return infinity; }
  Box outward(Ranges ranges, const Box& inner) const override {
    return inner.grown(glm::abs(leanOf(ranges.bounds.graph, ranges.shape)) +
                       Vec3(0, 0, std::max(ranges.number(0).high, 0.0)));
  }
  Box inward(Ranges ranges, const Box& outer) const override {
    return flatBox(outer).grown(glm::abs(leanOf(ranges.bounds.graph, ranges.shape)));
  }
  /// Along Z it changes by the gap between the ends' fields, each of which is zero somewhere in the box.
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    const Shape& shape = where.slopes.graph[where.id];
    Bounds& shapes = where.slopes.bounds;
    const double width = 2 * glm::length(flatBox(hull(where.points, shapes.of(where.id))).half());
    const double rate = (1.5 * width + glm::length(leanOf(where.slopes.graph, shape))) /
                        (2 * std::max(shapes.ranges.of(shape.args[0])[0].low, 0.0));
    return operands.stretched(std::hypot(1, rate), where.id);
  }
  double cost(const Shape&) const override { return 16; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    const std::vector<Term> args = writer.arguments(*node.shape, scope);
    const Term p = scope.namePoint(), half = scope.body->named("halfHeight", args[0]);
    const Term along = scope.body->hold(
        "along",
        call("clamp", {0.5 + 0.5 * p[2] / (half.constant() ? half : call("max", {half, 1e-20})), 0.0, 1.0}));
    const auto endAt = [&](int end) {
      Scope flat = scope;
      flat.point = scope.body->hold("q", call("vec3", {p.swizzle("xy"), 0.0}) +
                                             (static_cast<double>(end) - along) * args[1]);
      return scope.shortened(writer.value(*node.children[end], flat));
    };
    Term both = scope.holdValue(call(scope.base ? "morphSurfaces" : "morph", {endAt(0), endAt(1), along}));
    scope.body->assign(scope.distanceOf(both), call("extrude", {scope.distanceOf(both), p[2], half, 0.0}));
    return both;
  }
} loftRecord;

} // namespace

const Operator& ops::sweep = legsRecord;
const Operator& ops::mitre = mitreRecord;

std::vector<Builtin> sweepBuiltins() { return builtinsOf({&loftRecord}); }

} // namespace sdfc
