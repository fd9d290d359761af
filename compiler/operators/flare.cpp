// The operators that scale each slice of a shape.
#include "compiler/operators/flare.hpp"

#include "compiler/operators/record.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

/// The operand is read only within `reach` of the axis, so that the field stays gentle where the scale comes
/// to nothing.
class Flare final : public Modifier {
public:
  Flare(std::string_view called, int along)
      : Modifier({called,
                  Effect::Steepens,
                  {{"scale", Role::Value},
                   {"angle", Role::Value},
                   {"reach", Role::Value},
                   {"ends", Role::Value}}}),
        axis(along) {}

  std::vector<Builtin> builtins() const override {
    return {{"taper(shape, k)", "Scales X and Z by `1 + k * y`. The shape ends where that comes to zero.",
             "box(0.6, 1, 0.6, round=0.1).taper(-0.6)", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               const Value scale = call.maths(
                   Op::Add, 1.0,
                   call.maths(Op::Multiply, call[1].ofWidth(1), call.context.component(call.point(3), 1)));
               return over(call, shape, call.context.toExpr(scale, call.span),
                           call.context.graph.constant(0.0));
             }}};
  }

  ShapeId over(Call& call, ShapeId shape, ExprId scale, ExprId angle) const {
    Graph& graph = call.context.graph;
    if (graph[shape].is(ops::empty) || (graph.isConstant(scale, 1) && graph.isConstant(angle, 0)))
      return shape;
    Bounds shapes(call.context.scene, {});
    const Box box = shapes.of(shape);
    const Vec2 ends = glm::clamp(Vec2(box.low[axis], box.high[axis]), -endless, endless);
    const double reach = std::clamp(1.25 * shapes.radius(shape, axis, 0), 1e-9, endless);
    return call.wrap(*this, shape,
                     {scale, angle, graph.constant(reach), graph.constant(Numbers{{ends, 0, 0}, 2})});
  }

  Vec3 pointAt(Values values, Vec3 p) const override {
    const double scale = std::max({values.formula(p).x, radiusOf(p) / values.number(2), 1e-20});
    return normalAt(values, p, p * unitAxis(axis) + p * across() / scale);
  }
  Term writePoint(const Terms& terms) const override {
    const Term scale = terms.scope.body->hold(
        "swell", call("max", {call("max", {terms[0], radiusOf(terms) / terms[2]}), 1e-20}));
    const Term p = terms.p();
    return writeNormal(terms, axis == 1 ? call("vec3", {p[0] / scale, p[1], p[2] / scale})
                                        : call("vec3", {p.swizzle("xy") / scale, p[2]}));
  }
  Vec3 normalAt(Values values, Vec3 p, Vec3 normal) const override {
    return turned(turnAbout(unitAxis(axis), -values.cpu.value.at(values.shape.args[1], p).x), normal);
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    return terms.writer.graph.isConstant(terms.shape.args[1], 0) ? normal
                                                                 : call("rotateZ", {normal, -terms[1]});
  }
  double fieldAt(Values values, Vec3 p, double d) const override {
    const double scale = values.formula(p).x;
    return std::max({withGap(std::clamp(scale, 0.0, 1.0) * d, radiusOf(p) - values.number(2) * scale),
                     values[3].x - p[axis], p[axis] - values[3].y});
  }
  Interval rangeAt(Ranges, const Box&, Interval d) const override { return {std::min(d.low, 0.0), infinity}; }
  Term writeField(const Terms& terms, const Term& d) const override {
    const Term side =
        call("withGap", {call("clamp", {terms[0], 0.0, 1.0}) * d, radiusOf(terms) - terms[2] * terms[0]});
    return call("max", {side, call("max", {terms[3][0] - terms.p()[axis], terms.p()[axis] - terms[3][1]})});
  }

  Box bounds(Ranges ranges, double level) const override {
    const Box read =
        overlap(ranges.ofOperand(operandLevel(ranges, level)), inward(ranges, slab(ranges, level)));
    return outward(ranges, read).grown(level * across());
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level > 0 ? level / std::clamp(scaleIn(ranges, slab(ranges, level)).low, 0.0, 1.0) : 0;
  }
  Box outward(Ranges ranges, const Box& inner) const override {
    if (inner.empty()) return inner;
    Range factors(Box::around(Vec3(0)));
    factors.parts.fill(greater(scaleIn(ranges, withAlong(Box::everything(), inner)), Interval()));
    factors.parts.at(axis) = Interval::at(1);
    const Box scaled = scaledBox(inner, factors);
    return ranges.number(1).magnitude() == 0 ? scaled
                                             : withAlong(Box::around(Vec3(reachFrom(scaled, axis))), inner);
  }
  Box inward(Ranges ranges, const Box& outer) const override {
    return withAlong(Box::around(Vec3(reachOf(ranges))), outer);
  }

  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    const Ranges ranges{where.slopes.bounds, where.slopes.graph[where.id]};
    const auto rateOf = [&](int arg) {
      const FormulaSlope found =
          formulaSlope(where.slopes.graph, ranges.bounds.ranges, ranges.shape.args[arg], where.points);
      return found.culprit ? infinity : found.slope;
    };
    const double swell = rateOf(0), reach = reachOf(ranges),
                 length = 2 * slab(ranges, where.level).half()[axis];
    const double deepest =
        scaleIn(ranges, where.points).low < 1 ? std::min(where.operandLevel, 2 * reach + length) : 0;
    return operands.stretched(
        1 + std::hypot(times(swell, deepest + reach) + times(rateOf(1), reach), times(swell, reach)),
        where.id);
  }
  double cost(const Shape&) const override { return axis == 1 ? 20 : 50; }

private:
  static constexpr double endless = 1e9;

  Vec3 across() const { return 1.0 - unitAxis(axis); }
  double radiusOf(Vec3 p) const { return glm::length(p * across()); }
  Term radiusOf(const Terms& terms) const {
    return call("length", {terms.p().swizzle(axis == 1 ? "xz" : "xy")});
  }
  static double unbounded(double x) { return std::abs(x) < endless ? x : x * infinity; }
  static double reachOf(Ranges ranges) { return unbounded(ranges.number(2).high); }
  static Interval scaleIn(Ranges ranges, const Box& points) {
    return ranges.bounds.ranges.of(ranges.shape.args[0], points)[0];
  }

  Box withAlong(Box box, const Box& other) const {
    box.low[axis] = other.low[axis], box.high[axis] = other.high[axis];
    return box;
  }
  Box slab(Ranges ranges, double level) const {
    return withAlong(Box::everything(),
                     {Vec3(unbounded(ranges[3][0].low) - level), Vec3(unbounded(ranges[3][1].high) + level)});
  }

  int axis;
};

const Flare taperRecord("taper", 1), flareRecord("flare", 2);

} // namespace

ShapeId flared(Call& call, ShapeId shape, ExprId scale, ExprId angle) {
  return flareRecord.over(call, shape, scale, angle);
}

std::vector<Builtin> taperBuiltins() { return taperRecord.builtins(); }

} // namespace sdfc
