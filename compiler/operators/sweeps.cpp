// The operators that carry a 2D shape along a route.
#include "compiler/operators/flare.hpp"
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

/// The profile's Y on each leg, and on the first again. It starts as near to the world's as it can, and then
/// turns no more than the route does.
std::vector<Vec3> upsAlong(const std::vector<Vec3>& points) {
  const std::size_t legs = points.size() - 1;
  const auto heading = [&](std::size_t leg) {
    return glm::normalize(points[leg % legs + 1] - points[leg % legs]);
  };
  const Vec3 up = std::abs(heading(0).y) < 1 - 1e-9 ? Vec3(0, 1, 0) : Vec3(0, 0, -heading(0).y);
  std::vector ups{glm::normalize(up - heading(0) * glm::dot(up, heading(0)))};
  for (std::size_t leg = 0; leg < legs; ++leg)
    ups.push_back(glm::reflect(ups.back(), glm::normalize(heading(leg) + heading(leg + 1))));
  return ups;
}

/// How the profile changes along the route.
class Course {
public:
  /// `leftOver` is the turn that a closed route lacks to meet itself.
  Course(Call& sweeping, double leftOver)
      : call(sweeping), closing(std::abs(leftOver) > 1e-6 ? leftOver : 0) {
    if (!call[2]) return;
    const ExprId anywhere = call.context.toExpr(call.context.component(call.point(3), 0), call.span);
    const Box whole{Vec3(0), Vec3(1)};
    widest = ExprRanges(call.context.scene, {}).of(formulaOf(call[2], anywhere), whole)[0].high;
    if (!(widest > 0 && widest < 1e9))
      call[2].reject("a function whose result has a limit, and is above zero somewhere");
  }

  /// A leg that runs from one share of the route to another. Its two planes decide where those lie, so that
  /// neighbours agree.
  ShapeId shaped(ShapeId leg, Vec2 shares, const std::vector<ExprId>& planes, double length) const {
    if (!call[2] && !call[3] && closing == 0) return leg;
    Graph& graph = call.context.graph;
    const Maths& m = call.maths;
    const auto pastPlane = [&](int plane) {
      const Vec3 normal(graph[planes[plane]].value);
      return Vec4(normal, -graph[planes[plane + 1]].value.x) / normal.z;
    };
    const auto at = [&](Vec4 plane) {
      return m(Op::Add, m(Op::Dot, call.point(3), Numbers{{Vec3(plane), 0}, 3}), plane.w);
    };
    const Value way =
        m(Op::Divide, at(pastPlane(0)), m(Op::Max, at(pastPlane(0) - pastPlane(2)), length / 4));
    const Value t = m(Op::Add, shares.x, m(Op::Multiply, m(Op::Clamp, way, 0.0, 1.0), shares.y - shares.x));
    const ExprId scale = call[2] ? graph.apply(Op::Divide, {formulaOf(call[2], t), graph.constant(widest)})
                                 : graph.constant(1.0);
    const ExprId roll =
        closing == 0 ? graph.constant(0.0) : call.context.toExpr(m(Op::Multiply, t, closing), call.span);
    return flared(call, leg, scale, call[3] ? graph.apply(Op::Add, {formulaOf(call[3], t), roll}) : roll);
  }

  double widest = 1;

private:
  static ExprId formulaOf(const Arg& given, const Value& t) {
    if (!given.value.isFunction()) given.reject("a function", "write one as `t => 1 - t`");
    return given.resultFor({t}).number();
  }

  Call& call;
  double closing;
};

/// A union of extrusions, each ended at the planes that halve its two corners.
Value sweep(Call& call) {
  Context& context = call.context;
  Graph& graph = context.graph;
  ShapeId profile = flatShape(call[0]);
  if (graph[profile].is(ops::empty)) return profile;
  const Box box = Bounds(context.scene, {}).of(profile);
  if (!box.finite()) call[0].reject("a shape of finite size");
  double radius = glm::length(box.reach());
  std::vector<Vec3> points = routeOf(call[1]);
  const std::size_t legs = points.size() - 1;
  const bool isClosed = legs > 2 && glm::distance(points[0], points[legs]) < 1e-6 * radius;
  const auto heading = [&](std::size_t leg) { return glm::normalize(points[leg + 1] - points[leg]); };
  std::vector along{0.0};
  for (std::size_t leg = 0; leg < legs; ++leg)
    along.push_back(along[leg] + glm::distance(points[leg], points[leg + 1]));

  const std::vector<Vec3> ups = upsAlong(points);
  const Shape& form = graph[profile];
  const bool mustMeet = isClosed && !(form.primitive && form.primitive->isRound);
  const Course course(call, mustMeet ? std::atan2(glm::dot(glm::cross(ups[legs], ups[0]), heading(0)),
                                                  glm::dot(ups[legs], ups[0]))
                                     : 0);
  if (course.widest != 1) profile = call.wrap(ops::scale, profile, {graph.constant(course.widest)});
  radius *= course.widest;
  Shape all{.op = &ops::unite};
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const Vec3 way = heading(leg), before = leg > 0 || isClosed ? heading((leg + legs - 1) % legs) : way,
               after = leg + 1 < legs || isClosed ? heading((leg + 1) % legs) : way;
    if (glm::dot(way, after) < -0.95)
      throw CompileError(call[1].span, "the route of `sweep` turns back on itself",
                         "add a point between, to make two gentler corners");
    const glm::dmat3 frame(glm::cross(ups[leg], way), ups[leg], way);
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
    ShapeId piece = call.wrap(ops::extrude, profile, {graph.constant(reach), graph.constant(0)});
    piece = call.wrap(mitreRecord,
                      course.shaped(piece, Vec2(along[leg], along[leg + 1]) / along[legs], planes, 2 * half),
                      planes);
    const Vec3 middle = (points[leg] + points[leg + 1]) / 2.0;
    // A flat end also cuts the legs that reach it from within the next ones.
    if (!isClosed && along[leg] < radius && glm::dot(way, heading(0)) > 0.7)
      piece = behind(call, piece, (points[0] - middle) * frame, -heading(0) * frame);
    if (!isClosed && along[legs] - along[leg + 1] < radius && glm::dot(way, heading(legs - 1)) > 0.7)
      piece = behind(call, piece, (points[legs] - middle) * frame, heading(legs - 1) * frame);
    const glm::dquat turn = glm::quat_cast(frame);
    piece = call.wrap(ops::orient, piece, {graph.constant(Numbers{{turn.x, turn.y, turn.z, turn.w}, 4})});
    all.children.push_back(call.wrap(ops::translate, piece, {graph.constant(middle)}));
  }
  return call.wrap(legsRecord, context.add(std::move(all), call.span), {});
}

} // namespace

const Operator& ops::sweep = legsRecord;
const Operator& ops::mitre = mitreRecord;

Builtin sweepBuiltin() {
  return {"sweep(profile, points; scale, twist)",
          "Carries a 2D shape along a list of 3D points, with mitred corners and flat ends. Its Y starts "
          "upward, and turns no more than the route does, so along a spiral it banks. If the last point "
          "is the first, the route is closed, and turns as much more as it takes to meet itself. The points "
          "are folded in. "
          "`scale` and `twist` are functions of `t`, which runs from 0 to 1 along the route.",
          "star(5, 0.3, 0.18).sweep([[cos(i / 5), i / 12, sin(i / 5)] for i in range(20)], scale=t => 1.2 - "
          "t, twist=t => 3 * t)",
          sweep};
}

} // namespace sdfc
