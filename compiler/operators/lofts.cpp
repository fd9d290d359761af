// The operators whose section changes along Z from one 2D shape to another. Past their ends they go on
// straight.
#include "compiler/analysis/extents.hpp"
#include "compiler/modelling/measure.hpp"
#include "compiler/modelling/rulings.hpp"
#include "compiler/operators/profile.hpp"
#include "compiler/operators/record.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

double shareAlong(Values values, Vec3 p) {
  return std::clamp(0.5 + 0.5 * p.z / std::max(values.number(0), 1e-20), 0.0, 1.0);
}

Term writeShare(Scope& scope, const Term& half) {
  return scope.body->hold(
      "along",
      call("clamp", {0.5 + 0.5 * scope.namePoint()[2] / (half.constant() ? half : call("max", {half, 1e-20})),
                     0.0, 1.0}));
}

/// For a section whose field changes by at most `change` from end to end.
Slope leaning(const SlopeCase& where, const Slope& operands, double change) {
  const double half = where.slopes.bounds.ranges.of(where.slopes.graph[where.id].args[0])[0].low;
  return operands.stretched(std::hypot(1, change > 0 ? change / (2 * std::max(half, 0.0)) : 0), where.id);
}

Box endlessAlongZ(const Box& box) { return box.grown({0, 0, infinity}); }

/// A polygon whose corners run along straight lines, grown by a radius. Its further arguments are the ends of
/// its edges.
const struct Ruled final : InPlace {
  Ruled()
      : InPlace({.name = "ruled",
                 .effect = Effect::Steepens,
                 .arguments = {{"halfHeight", Role::Size}, {"radii", Role::Value}, {"ruling", Role::Value}},
                 .dimensions = 3}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  Argument argument(const Shape&, std::size_t index) const override {
    return arguments[std::min<std::size_t>(index, 2)];
  }
  double field(Values values, Vec3 p) const override {
    const double t = shareAlong(values, p);
    const auto endAt = [&](int arg) {
      const Vec4 both = values[arg];
      return glm::mix(Vec2(both), Vec2(both.z, both.w), t);
    };
    Vec2 state(infinity, 1);
    for (int i = 2; i < std::ssize(values.shape.args); i += 2)
      state = polygonEdge(state, Vec2(p), endAt(i), endAt(i + 1));
    return state.y * std::sqrt(state.x) - glm::mix(values[1].x, values[1].y, t);
  }
  Painted paint(Values values, Vec3 p, Vec3, const MaterialValue& base) const override {
    return {field(values, p), base};
  }
  Box bounds(Ranges ranges, double level) const override {
    Box all;
    for (int i = 2; i < std::ssize(ranges.shape.args); ++i)
      for (const int end : {0, 1}) {
        const Interval x = ranges[i][2 * end], y = ranges[i][2 * end + 1];
        all = hull(all, Box{{x.low, y.low, 0}, {x.high, y.high, 0}}.grown(
                            std::max(ranges[1][end].high + level, 0.0)));
      }
    return endlessAlongZ(all);
  }
  double operandLevel(Ranges, double level) const override { return level; }
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    const Ranges ranges{where.slopes.bounds, where.slopes.graph[where.id]};
    double longest = 0;
    for (int i = 2; i < std::ssize(ranges.shape.args); ++i)
      longest = std::max(longest, std::hypot((ranges[i][2] - ranges[i][0]).magnitude(),
                                             (ranges[i][3] - ranges[i][1]).magnitude()));
    return leaning(where, operands, longest + (ranges[1][1] - ranges[1][0]).magnitude());
  }
  double cost(const Shape& shape) const override { return 12.0 * static_cast<double>(shape.args.size()); }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    constexpr std::size_t fewEnds = 16;
    const std::vector<Term> args = writer.arguments(*node.shape, scope), ends(args.begin() + 2, args.end());
    Body& body = *scope.body;
    const Term along = writeShare(scope, args[0]), state = body.hold("nearest", Numbers{{1e30, 1, 0, 0}, 2});
    const auto between = [&](const Term& both) {
      const Term ruling = both.constant() ? both : body.named("ruling", both);
      return call("mix", {ruling.swizzle("xy"), ruling.swizzle("zw"), along});
    };
    const auto addEdge = [&](const Term& from, const Term& to) {
      body.assign(state, call("polygonEdge", {state, scope.point.swizzle("xy"), between(from), between(to)}));
    };
    for (std::size_t i = 0; ends.size() <= fewEnds && i < ends.size(); i += 2) addEdge(ends[i], ends[i + 1]);
    if (ends.size() > fewEnds) {
      const Reader read = writer.exprs.list("rulings", ends, &body);
      const Term first = integer(2) * body.openFor("i", zero(), integer(std::ssize(ends) / 2));
      addEdge(read(first), read(first + integer(1)));
      body.close();
    }
    const Term outline = state[1] * call("sqrt", {state[0]});
    return writer.graph.isConstant(node.shape->args[1], 0)
               ? outline
               : outline - call("mix", {args[1][0], args[1][1], along});
  }
} ruledRecord;

/// Mixes the fields of any two shapes, each stretched to a box that changes evenly from the one's to the
/// other's. A box is its centre and its half-extents.
const struct Mixed final : Operator {
  Mixed()
      : Operator(
            {.name = "loft",
             .effect = Effect::Steepens,
             .arguments = {{"halfHeight", Role::Size}, {"backBox", Role::Value}, {"frontBox", Role::Value}},
             .dimensions = 3}) {}
  /// In half-extents, how far out the shapes are read. That keeps the field gentle near a small end.
  static constexpr double margin = 1.25;
  /// The half-extent of the boxes of shapes that have none.
  static constexpr double endless = 1e6;

  std::vector<Builtin> builtins() const override { return {}; }
  static double mixedAt(Values values, Vec3 p, const auto& read) {
    const double t = shareAlong(values, p);
    const Vec4 box = glm::mix(values[1], values[2], t);
    const Vec2 half(box.z, box.w), place = (Vec2(p) - Vec2(box)) / half,
                                   near = glm::clamp(place, -margin, margin);
    double d = 0;
    for (const int end : {0, 1}) {
      const Vec4 own = values[1 + end];
      d += (end == 0 ? 1 - t : t) * std::min(half.x / own.z, half.y / own.w) *
           read(end, Vec3(Vec2(own) + near * Vec2(own.z, own.w), 0));
    }
    return withGap(d, glm::length((place - near) * half));
  }
  double field(Values values, Vec3 p) const override {
    return mixedAt(values, p,
                   [&](int end, Vec3 q) { return values.cpu.field(values.shape.children[end], q); });
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    std::array<Painted, 2> ends{};
    const double d = mixedAt(values, p, [&](int end, Vec3 q) {
      return (ends.at(end) = values.cpu.paint(values.shape.children[end], q, normal, base)).field;
    });
    return {d, mixed(ends[0].material, ends[1].material, shareAlong(values, p))};
  }
  static Box boxesOf(Ranges ranges, double scale) {
    Box all;
    for (const int end : {1, 2}) {
      const Range own = ranges[end];
      const Vec3 half = own[2].high < endless ? scale * Vec3(own[2].high, own[3].high, 0) : Vec3(infinity);
      all = hull(all, Box{{own[0].low, own[1].low, 0}, {own[0].high, own[1].high, 0}}.grown(half));
    }
    return endlessAlongZ(all);
  }
  Box bounds(Ranges ranges, double level) const override {
    return boxesOf(ranges, level > 0 ? margin : 1).grown(level);
  }
  double operandLevel(Ranges, double) const override { return infinity; }
  Box outward(Ranges ranges, const Box&) const override { return boxesOf(ranges, margin); }
  Box inward(Ranges ranges, const Box&) const override { return flatBox(boxesOf(ranges, margin)); }
  /// Each end's field is zero somewhere in its box, which limits it. Then the point that is read moves, and
  /// so does the gap.
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    const Ranges ranges{where.slopes.bounds, where.slopes.graph[where.id]};
    const auto shift = [&](int first) {
      return std::hypot((ranges[2][first] - ranges[1][first]).magnitude(),
                        (ranges[2][first + 1] - ranges[1][first + 1]).magnitude());
    };
    double change = ranges[1][2].high < endless ? 2 * (shift(0) + margin * shift(2)) : infinity;
    for (const int end : {1, 2}) {
      const Range own = ranges[end], other = ranges[3 - end];
      const double ratio = std::min(other[2].high / own[2].low, other[3].high / own[3].low);
      change += (1 + margin) * std::hypot(own[2].high, own[3].high) * std::max(2.0, ratio);
    }
    return leaning(where, operands, change);
  }
  double cost(const Shape&) const override { return 40; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    const std::vector<Term> args = writer.arguments(*node.shape, scope);
    Body& body = *scope.body;
    const std::array boxes{body.named("backBox", args[1]), body.named("frontBox", args[2])};
    const Term along = writeShare(scope, args[0]),
               box = body.hold("section", call("mix", {boxes[0], boxes[1], along})), half = box.swizzle("zw");
    const Term place = body.hold("place", (scope.point.swizzle("xy") - box.swizzle("xy")) / half),
               near = body.hold("near", call("clamp", {place, -margin, margin}));
    std::vector<Term> ends, distances;
    for (const int end : {0, 1}) {
      const Term& own = boxes.at(end);
      Scope flat = scope;
      flat.point = body.hold("q", call("vec3", {own.swizzle("xy") + near * own.swizzle("zw"), 0.0}));
      ends.push_back(scope.holdValue(writer.value(*node.children[end], flat)));
      distances.push_back(scope.distanceOf(ends.back()) * call("min", {box[2] / own[2], box[3] / own[3]}));
    }
    Term d = call("withGap", {call("mix", {distances[0], distances[1], along}),
                              call("length", {(place - near) * half})});
    if (!scope.base) return d;
    Term both = scope.holdValue(call("morphSurfaces", {ends[0], ends[1], along}));
    body.assign(scope.distanceOf(both), d);
    return both;
  }
} mixedRecord;

class Lofter {
public:
  explicit Lofter(Call& lofting)
      : call(lofting), context(call.context), graph(context.graph), half(call[2].positive().number()),
        bounds(context.scene, {}, Bounds::Fit::Close) {}

  ShapeId whole(ShapeId a, ShapeId b) {
    const ShapeId solid = sectionOf(withoutPaint(graph, a), withoutPaint(graph, b));
    const bool isPainted = graph[a].painted || graph[b].painted;
    const ShapeId section = !isPainted                     ? solid
                            : graph[solid].is(mixedRecord) ? mixedOf(a, b)
                                                           : dressedAs(call, solid, mixedOf(a, b));
    return call.wrap(ops::capped, section, {half, graph.constant(0.0)});
  }

private:
  /// With a wall as a cut, and with what moves a group put on its members.
  ShapeId opened(ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.is(ops::shell)) {
      const auto grown = [&](double share) {
        return graph.wrap(ops::offset, shape.child(),
                          {graph.apply(Op::Multiply, {shape.args[0], graph.constant(share)})});
      };
      return graph.add({.op = &ops::subtract, .children = {grown(0.5), grown(-0.5)}});
    }
    if (!keepsForm(graph, shape) && !shape.is(ops::scale)) return id;
    const ShapeId inner = opened(shape.child());
    if (!isCombination(graph[inner]) || isBlend(graph[inner])) return id;
    std::vector<ShapeId> members = graph[inner].children;
    for (ShapeId& member : members) member = graph.withChildren(id, {member});
    return graph.withChildren(inner, std::move(members));
  }

  ShapeId sectionOf(ShapeId a, ShapeId b) {
    const Shape &back = graph[opened(a)], &front = graph[opened(b)];
    if (isCombination(back) && !isBlend(back) && back.op == front.op &&
        back.children.size() == front.children.size()) {
      Shape all{.op = back.op};
      for (std::size_t i = 0; i < back.children.size(); ++i)
        all.children.push_back(sectionOf(back.children[i], front.children[i]));
      return context.add(std::move(all), call.span);
    }
    const std::optional<Skeleton> first = skeletonOf(call.maths, a), second = skeletonOf(call.maths, b);
    if (!first || !second) return mixedOf(a, b);
    std::vector<ExprId> args = ruledEdges(call.maths, *first, *second);
    args.insert(args.begin(),
                {half, context.toExpr(context.join(std::array{first->radius, second->radius}, 2, call.span),
                                      call.span)});
    return context.add({.op = &ruledRecord, .args = std::move(args)}, call.span);
  }

  std::optional<ExprId> boxOf(ShapeId id) {
    const Box always = bounds.of(id);
    if (!always.finite()) return std::nullopt;
    Extents extents(graph, bounds);
    std::vector<ExprId> parts(4);
    for (int axis = 0; axis < 2; ++axis) {
      const auto reach = [&](double side) {
        return extents.of(id, {.axis = side * unitAxis(axis)}, Box::everything(), graph.constant(0.0))
            .value_or(graph.constant(always.reach()[axis]));
      };
      parts[axis] = extents.product(extents.difference(reach(1), reach(-1)), 0.5);
      parts[2 + axis] = graph.apply(Op::Max, {extents.product(extents.sum(reach(1), reach(-1)), 0.5),
                                              graph.constant(std::max(0.01 * maxOf(always.half()), 1e-9))});
    }
    return graph.vector(std::move(parts), 4);
  }

  ShapeId mixedOf(ShapeId a, ShapeId b) {
    const std::optional<ExprId> back = boxOf(a), front = boxOf(b);
    const ExprId none = graph.constant(Numbers{{0, 0, Mixed::endless, Mixed::endless}, 4});
    return context.add({.op = &mixedRecord,
                        .children = {a, b},
                        .args = {half, back && front ? *back : none, back && front ? *front : none}},
                       call.span);
  }

  Call& call;
  Context& context;
  Graph& graph;
  ExprId half;
  Bounds bounds;
};

} // namespace

Builtin loftBuiltin() {
  return {"loft(a, b, half_height)",
          "A solid along Z, as from `extrude`, whose section changes from the 2D shape `a` at the back to "
          "`b` at the front. Its sides are straight between "
          "circles, rectangles, polygons and stars, and between any shape and a stretched copy of it. "
          "Sections that are built alike, such as two rings, are joined part by part.",
          "loft(rect(0.8).shell(0.05), circle(0.4).shell(0.05), 0.7)", [](Call& call) -> Value {
            const ShapeId a = flatShape(call[0]), b = flatShape(call[1]);
            for (const Arg& side : {call[0], call[1]})
              if (call.context.graph[side.shape()].is(ops::empty)) side.reject("a shape that is not empty");
            return Lofter(call).whole(a, b);
          }};
}

} // namespace sdfc
