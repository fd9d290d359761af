// The operators that make a field steeper than a distance.
#include "compiler/operators/moving.hpp"
#include "compiler/operators/record.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

/// Turns each point about the axis `about`, by a rate times its coordinate `along`.
class Shear : public Rotator {
public:
  Shear(std::string_view called, int aboutAxis, int alongAxis)
      : Rotator({.name = called,
                 .effect = Effect::Steepens,
                 .arguments = {{"rate", Role::Value}},
                 .sweeps = true}),
        about(aboutAxis), along(alongAxis) {}

  /// How much it can pull two points apart, where the rate times the radius is `shear`.
  virtual double stretch(double shear) const = 0;

  Vec3 normalAt(Values values, Vec3 p, Vec3 normal) const final {
    return turned(turnAbout(unitAxis(about), -values.number(0) * p[along]), normal);
  }
  Term writePoint(const Terms& terms) const final { return writeNormal(terms, terms.p()); }
  Term writeNormal(const Terms& terms, const Term& normal) const final {
    return call(about == 1 ? "rotateY" : "rotateZ", {normal, -terms[0] * terms.p()[along]});
  }
  Box inward(Ranges ranges, const Box& outer) const final { return swept(outer, -ranges.number(0), outer); }
  Slope slope(const SlopeCase& where, const Slope& operands) const final {
    const Ranges ranges{where.slopes.bounds, where.slopes.graph[where.id]};
    const auto stretchIn = [&](const Box& box) {
      const double radius = std::min(std::hypot(box.reach().x, box.reach()[3 - about]),
                                     ranges.operandRadius(about, where.operandLevel));
      return stretch(times(ranges.number(0).magnitude(), radius));
    };
    // It keeps a point's distance from the axis, so the operand's side may know that better.
    const Box inner = overlap(where.operandPoints, ranges.ofOperand(where.operandLevel));
    return operands.stretched(inner.empty() ? 1 : std::min(stretchIn(where.points), stretchIn(inner)),
                              where.id);
  }
  double radius(Ranges ranges, int axis, double level) const final {
    return axis == about || axis == noAxis ? ranges.operandRadius(axis, level) : infinity;
  }
  double cost(const Shape&) const final { return 30; }
  ShapeId simplified(Graph& graph, ShapeId id) const final { return operandIfZero(graph, id); }

protected:
  Box swept(const Box& box, Interval rate, const Box& points) const {
    return sweptBox(box, fixedAxis(unitAxis(about)), rate * Range(points)[along]);
  }

private:
  int about, along;
};

const struct Twist final : Shear {
  Twist() : Shear("twist", 1, 1) {}
  std::vector<Builtin> builtins() const override {
    return {{"twist(shape, rate)", "Turns the slice at height y by `rate * y` about Y.",
             "box(0.5, 1, 0.2).twist(2)", [this](Call& call) { return moving::twist(call, *this); }}};
  }
  double stretch(double shear) const override { return shear / 2 + std::sqrt(1 + shear * shear / 4); }
  Box outward(Ranges ranges, const Box& inner) const override {
    return swept(inner, ranges.number(0), inner);
  }
} twistRecord;

const struct Bend final : Shear {
  Bend() : Shear("bend", 2, 0) {}
  std::vector<Builtin> builtins() const override {
    return {{"bend(shape, rate)", "Turns each point in XY by `rate * x`. A positive rate lifts the ends.",
             "box(1, 0.1, 0.3).bend(0.6)", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               return call.wrap(*this, shape, {call[1].number()});
             }}};
  }
  double stretch(double shear) const override { return 1 + shear; }
  Box outward(Ranges ranges, const Box& inner) const override {
    // The angle depends on the outer x, so each round narrows the next.
    Box outer = Box::everything();
    for (int round = 0; round < 3; ++round) outer = overlap(outer, swept(inner, ranges.number(0), outer));
    return outer;
  }
} bendRecord;

ShapeId byFormula(Call& call, const Operator& op, bool givesVector) {
  const ShapeId shape = call[0].shape();
  if (call.context.graph[shape].is(ops::empty)) return shape;
  const int dimensions = call.dimensionsOf(shape);
  const Arg result = call[1].resultFor({call.point(dimensions)});
  std::vector<ExprId> args{givesVector ? result.inSpace(dimensions) : result.number()};
  if (call[2]) args.push_back(call[2].notNegative().number());
  return call.wrap(op, shape, std::move(args));
}

const struct Displace final : FieldMap {
  Displace() : FieldMap({"displace", Effect::Steepens, {{"height", Role::Value}, {"slope", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"displace(shape, formula; slope)",
         "Raises the surface by `formula(p)`. `slope` is the most that the formula changes over a unit of "
         "distance, for when the compiler cannot work that out.",
         "sphere(1).displace(p => 0.05 * sin(12 * p.x) * sin(12 * p.y))",
         [this](Call& call) { return byFormula(call, *this, false); }}};
  }
  double fieldAt(Values values, Vec3 p, double d) const override { return d - values.formula(p).x; }
  Interval rangeAt(Ranges ranges, const Box& points, Interval d) const override {
    return d - ranges.bounds.ranges.of(ranges.shape.args[0], points)[0];
  }
  Term writeField(const Terms& terms, const Term& d) const override { return d - terms[0]; }
  Box bounds(Ranges ranges, double level) const override {
    return ranges.ofOperand(level + ranges.number(0).high);
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level + ranges.number(0).magnitude();
  }
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    return operands.joined(where.slopes.ofFormula(where.id, where.points, where.level),
                           [](double operand, double formula) { return operand + formula; });
  }
  double cost(const Shape&) const override { return 3; }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    const Shape &shape = graph[id], &inner = graph[shape.child()];
    if (!inner.is(*this) || shape.args.size() + inner.args.size() > 2) return operandIfZero(graph, id);
    const ShapeId both =
        graph.wrap(*this, inner.child(), {graph.apply(Op::Add, {inner.args[0], shape.args[0]})});
    graph.annotate(both, graph.origin(id));
    return both;
  }
} displaceRecord;

const struct Warp final : SpaceMap {
  Warp() : SpaceMap({"warp", Effect::Steepens, {{"shift", Role::Value}, {"slope", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override {
    return {{"warp(shape, formula; slope)",
             "Reads the shape's field at `p + formula(p)`. `slope` is as for `displace`.",
             "cylinder(0.3, 1).warp(p => [0.15 * sin(5 * p.y), 0, 0])",
             [this](Call& call) { return byFormula(call, *this, true); }}};
  }
  Vec3 pointAt(Values values, Vec3 p) const override { return p + Vec3(values.formula(p)); }
  Term writePoint(const Terms& terms) const override { return terms.point() + terms[0]; }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const override { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const override { return normal; }
  Box outward(Ranges ranges, const Box& inner) const override {
    return ranges.bounds.beforeShift(ranges.shape.args[0], inner);
  }
  Box inward(Ranges ranges, const Box& outer) const override {
    return shiftedBox(outer, ranges.bounds.ranges.of(ranges.shape.args[0], outer).box());
  }
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    return operands.joined(where.slopes.ofFormula(where.id, where.points, where.level),
                           [](double operand, double formula) { return operand * (1 + formula); });
  }
  double cost(const Shape&) const override { return 3; }
  ShapeId simplified(Graph& graph, ShapeId id) const override { return operandIfZero(graph, id); }
} warpRecord;

} // namespace

const Operator& ops::displace = displaceRecord;

std::vector<Builtin> deformationBuiltins() {
  return builtinsOf({&twistRecord, &bendRecord, &displaceRecord, &warpRecord});
}

} // namespace sdfc
