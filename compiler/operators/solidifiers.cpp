// The operators that make a 2D shape solid, and the one that goes the other way.
#include "compiler/library/edges/chamfers.hpp"
#include "compiler/operators/profile.hpp"
#include "compiler/operators/record.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// Ends its operand at two planes across Z.
struct Slab : NoSteeper<Modifier> {
  explicit Slab(std::string_view called, std::string_view rims = "rounding", bool grows = false)
      : NoSteeper({.name = called,
                   .effect = Effect::Reshapes,
                   .arguments = {{"halfHeight", Role::Size}, {rims, Role::Size}},
                   .dimensions = 3,
                   .keepsGrowth = grows}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  Vec3 pointAt(Values, Vec3 p) const override { return {p.x, p.y, 0}; }
  Term writePoint(const Terms& terms) const override { return call("vec3", {terms.p().swizzle("xy"), 0.0}); }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const override { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const override { return normal; }
  double fieldAt(Values values, Vec3 p, double d) const override {
    const double rounding = values.number(1);
    const Vec2 beyond = Vec2(d, std::abs(p.z) - values.number(0)) + rounding;
    return std::min(std::max(beyond.x, beyond.y), 0.0) + glm::length(glm::max(beyond, 0.0)) - rounding;
  }
  Interval rangeAt(Ranges ranges, const Box& points, Interval d) const override {
    const Interval rounding = ranges.number(1), zero, x = d + rounding;
    const Interval z = applyInterval(Op::Abs, Range(points)[2]) - ranges.number(0) + rounding;
    const Interval outside = applyInterval(Op::Sqrt, square(greater(x, zero)) + square(greater(z, zero)));
    return lesser(greater(x, z), zero) + outside - rounding;
  }
  Term writeField(const Terms& terms, const Term& d) const override {
    if (terms.writer.graph.isConstant(terms.shape.args[0], infinity)) return d;
    return call("extrude", {d, terms.p()[2], terms[0], terms[1]});
  }
  Box bounds(Ranges ranges, double level) const override {
    return ranges.ofOperand(level).grown({0, 0, std::max(ranges.number(0).high, 0.0) + level});
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level + ranges.number(1).magnitude();
  }
  Box outward(Ranges ranges, const Box& inner) const override {
    return inner.grown({0, 0, std::max(ranges.number(0).high, 0.0)});
  }
  Box inward(Ranges, const Box& outer) const override { return flatBox(outer); }
  double radius(Ranges ranges, int axis, double level) const override {
    return axis == 2 ? ranges.operandRadius(axis, level) : infinity;
  }
  double cost(const Shape&) const override { return 10; }
};

const struct Bevelled final : Slab {
  Bevelled() : Slab("bevelled", "chamfer") {}
  static constexpr double halfRoot = std::numbers::sqrt2 / 2;
  double fieldAt(Values values, Vec3 p, double d) const override {
    const double z = std::abs(p.z) - values.number(0);
    return std::max(std::min(std::max(d, z), 0.0) + glm::length(glm::max(Vec2(d, z), 0.0)),
                    (d + z + values.number(1)) * halfRoot);
  }
  Interval rangeAt(Ranges, const Box&, Interval d) const override { return {d.low, infinity}; }
  Term writeField(const Terms& terms, const Term& d) const override {
    return call("bevelled", {d, terms.p()[2], terms[0], terms[1]});
  }
} bevelledRecord;

const struct Extrude final : Slab {
  Extrude() : Slab("extrude", "rounding", true) {}
  std::vector<Builtin> builtins() const override {
    return {{"extrude(shape, half_height; round=0, chamfer=0)",
             "Makes a 2D shape solid along Z. Rounding its rims keeps the outer size, and a `chamfer` takes "
             "that much off both faces there.",
             "star(5, 1, 0.5).extrude(0.2, round=0.05)", [this](Call& call) {
               const ShapeId shape = flatShape(call[0]);
               const ExprId half = call[1].notNegative().number();
               if (wantsChamfer(call[3], call[2]))
                 return call.wrap(bevelledRecord, shape,
                                  {half, call.context.graph.apply(Op::Min, {call[3].number(), half})});
               return call.wrap(*this, shape, {half, call[2].notNegative().number()});
             }}};
  }
} extrudeRecord;

/// For an operand that is solid already, and changes along Z.
const struct Capped final : Slab {
  Capped() : Slab("capped") {}
  Vec3 pointAt(Values, Vec3 p) const override { return p; }
  Term writePoint(const Terms& terms) const override { return terms.p(); }
  Box bounds(Ranges ranges, double level) const override {
    return Slab::outward(ranges, flatBox(ranges.ofOperand(level))).grown({0, 0, level});
  }
  Box outward(Ranges, const Box& inner) const override { return inner; }
  Box inward(Ranges, const Box& outer) const override { return outer; }
} cappedRecord;

void warnIfLeftOfAxis(Call& call, ShapeId profile, ExprId offset) {
  Bounds bounds(call.context.scene, {});
  const Box box = bounds.of(profile);
  if (!box.empty() && box.high.x + bounds.ranges.of(offset)[0].high <= 0)
    call.context.warn(
        {call.span, "this profile lies left of the axis, so nothing is made of it",
         "`revolve` turns the part where x is positive: move the shape there, or give an `offset`"});
}

/// Cuts away what lies beyond an angle from +X.
ShapeId sectorOf(Call& call, ShapeId whole, const Arg& given) {
  constexpr double turn = 2 * std::numbers::pi, endless = 1e5;
  Context& context = call.context;
  Graph& graph = context.graph;
  const Value angle = call.maths(Op::Clamp, given.inRadians().notNegative().ofWidth(1), 0.0, turn);
  const auto number = [&](const Value& value) { return given.with(value).number(); };
  if (graph.isConstant(number(angle), turn) || graph[whole].is(ops::empty)) return whole;
  if (graph.isConstant(number(angle), 0)) return graph.empty();
  const ExprId reach =
      graph.constant(std::min(4 * maxOf(Bounds(context.scene, {}).of(whole).reach()), endless));
  // The slice is centred on +Y, which the last turn takes to -Z.
  ShapeId gap = context.add({.op = &ops::primitive,
                             .args = {reach, number(call.maths(Op::Subtract, turn, angle))},
                             .primitive = &primitiveNamed("pie")},
                            call.span);
  gap = call.wrap(ops::rotate, gap,
                  {graph.constant(Vec3(0, 0, 1)),
                   number(call.maths(Op::Multiply, call.maths(Op::Add, angle, turn / 2), 0.5))});
  gap = call.wrap(ops::rotate, call.wrap(ops::extrude, gap, {reach, graph.constant(0)}),
                  {graph.constant(Vec3(1, 0, 0)), graph.constant(-turn / 4)});
  return context.add({.op = &ops::subtract, .children = {whole, gap}}, call.span);
}

const struct Revolve final : NoSteeper<SpaceMap> {
  Revolve()
      : NoSteeper({.name = "revolve",
                   .effect = Effect::Reshapes,
                   .arguments = {{"radius", Role::Value}},
                   .dimensions = 3}) {}
  std::vector<Builtin> builtins() const override {
    return {{"revolve(shape; offset=0, angle)",
             "Makes a 2D shape solid by turning it about Y, after moving it `offset` from the axis. Only the "
             "part "
             "right of the axis counts, and an edge that lies on the axis is no surface. An `angle` turns it "
             "only so far, from +X towards -Z.",
             "rect(0.2, 0.5).revolve(offset=1, angle=270deg)", [this](Call& call) {
               const ShapeId profile = flatShape(call[0]);
               const ExprId offset = call[1].number();
               warnIfLeftOfAxis(call, profile, offset);
               const ShapeId whole =
                   call.wrap(*this, openedAtAxis(call.context.scene, profile, offset), {offset});
               return call[2] ? sectorOf(call, whole, call[2]) : whole;
             }}};
  }
  Vec3 pointAt(Values values, Vec3 p) const override {
    return {std::hypot(p.x, p.z) - values.number(0), p.y, 0};
  }
  Term writePoint(const Terms& terms) const override {
    return call("vec3", {call("length", {terms.p().swizzle("xz")}) - terms[0], terms.p()[1], 0.0});
  }
  Vec3 normalAt(Values, Vec3 p, Vec3 normal) const override {
    return {(normal.x * p.x + normal.z * p.z) / std::max(std::hypot(p.x, p.z), 1e-30), normal.y, 0};
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    const Term around = terms.p().swizzle("xz");
    return call("vec3",
                {call("dot", {normal.swizzle("xz"), around}) / call("max", {call("length", {around}), 1e-30}),
                 normal[1], 0.0});
  }
  Term writeEye(const Terms& terms, const Term& eye) const override {
    return call("rotateY", {eye, call("angleOf", {terms.p()[2], terms.p()[0]})});
  }
  Box outward(Ranges ranges, const Box& inner) const override {
    const double radius = inner.high.x + ranges.number(0).high;
    return radius < 0 ? Box{} : Box{{-radius, inner.low.y, -radius}, {radius, inner.high.y, radius}};
  }
  Box inward(Ranges ranges, const Box& outer) const override {
    const Interval x =
        applyInterval(Op::Sqrt, square(Range(outer)[0]) + square(Range(outer)[2])) - ranges.number(0);
    return {{x.low, outer.low.y, 0}, {x.high, outer.high.y, 0}};
  }
  double radius(Ranges ranges, int axis, double level) const override {
    return axis == 1 ? bounds(ranges, level).high.x : infinity;
  }
  double cost(const Shape&) const override { return 3; }
} revolveRecord;

const struct Slice final : NoSteeper<SpaceMap> {
  Slice() : NoSteeper({.name = "slice", .effect = Effect::Reshapes, .dimensions = 2}) {}
  std::vector<Builtin> builtins() const override {
    return {{"slice(shape)",
             "The 2D shape where a solid meets z = 0. Move or turn the solid to cut it elsewhere.",
             "torus(1, 0.4).rotate_x(20deg).slice()", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               if (call.context.graph[shape].dimensions == 2) call[0].reject("a 3D shape");
               return call.wrap(*this, shape, {});
             }}};
  }
  Vec3 pointAt(Values, Vec3 p) const override { return {p.x, p.y, 0}; }
  Term writePoint(const Terms& terms) const override { return call("vec3", {terms.p().swizzle("xy"), 0.0}); }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const override { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const override { return normal; }
  Box outward(Ranges, const Box& inner) const override {
    return inner.low.z <= 0 && inner.high.z >= 0 ? flatBox(inner) : Box{};
  }
  Box inward(Ranges, const Box& outer) const override { return flatBox(outer); }
  double cost(const Shape&) const override { return 0; }
} sliceRecord;

} // namespace

const Operator& ops::extrude = extrudeRecord;
const Operator &ops::bevelled = bevelledRecord, &ops::capped = cappedRecord, &ops::slice = sliceRecord;
const Operator& ops::revolve = revolveRecord;

std::vector<Builtin> solidifierBuiltins() {
  return builtinsOf({&extrudeRecord, &revolveRecord, &sliceRecord});
}

} // namespace sdfc
