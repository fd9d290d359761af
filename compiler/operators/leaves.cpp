// The shapes with no operands. Their builtins are in library/shapes.cpp.
#include "compiler/analysis/symmetry.hpp"
#include "compiler/glsl/storage.hpp"
#include "compiler/operators/record.hpp"

namespace sdfc {
namespace {

class Leaf : public InPlace {
public:
  using InPlace::InPlace;
  std::vector<Builtin> builtins() const final { return {}; }
  Painted paint(Values values, Vec3 p, Vec3, const MaterialValue& base) const final {
    return {field(values, p), base};
  }
  double operandLevel(Ranges, double level) const final { return level; }
};

const struct Empty final : NoSteeper<Leaf> {
  Empty() : NoSteeper({"empty", Effect::Reshapes}) {}
  double field(Values, Vec3) const override { return infinity; }
  Box bounds(Ranges, double) const override { return {}; }
  double cost(const Shape&) const override { return 3; }
  Term write(ShapeWriter&, const PlanNode&, Scope) const override { return nothing(); }
} emptyRecord;

using Type = PrimitiveParameter::Type;

bool isPolygon(const Primitive& primitive) {
  return !primitive.parameters.empty() && primitive.parameters[0].type == Type::Points;
}

/// Whether the corners are constants, and their own mirror image along an axis.
bool isMirrored(const std::vector<Term>& corners, int axis) {
  std::vector<Vec2> places;
  for (const Term& corner : corners)
    if (const auto known = corner.constant()) places.emplace_back(*known);
  return places.size() == corners.size() && areMirrored(places, axis);
}

/// Folds an edge function over the closed loop of corners.
Term writePolygon(ShapeWriter& writer, const Primitive& formula, std::vector<Term> corners,
                  const Scope& scope) {
  // A loop needs a table, which costs more than this many edges written out.
  constexpr std::size_t fewCorners = 8;
  Body& body = *scope.body;
  // A mirrored polygon is read on one side, where the other side's edges are never the nearest.
  const std::array isFolded{corners.size() <= 2 * fewCorners && isMirrored(corners, 0),
                            corners.size() <= 2 * fewCorners && isMirrored(corners, 1)};
  Term p = body.named("planar", scope.point.swizzle("xy"));
  if (isFolded[0] || isFolded[1])
    p = body.hold("folded", call("vec2", {isFolded[0] ? call("abs", {p[0]}) : p[0],
                                          isFolded[1] ? call("abs", {p[1]}) : p[1]}));
  const Term state = body.hold("nearest", Numbers{{1e30, 1, 0, 0}, 2});
  const auto addEdge = [&](const Term& a, const Term& b) {
    for (int i = 0; i < 2; ++i)
      if (isFolded.at(i) && std::max(a.constant().value()[i], b.constant().value()[i]) <= 0) return;
    body.assign(state, call(formula.function, {state, p, a, b}));
  };
  if (corners.size() <= fewCorners || isFolded[0] || isFolded[1]) {
    for (Term& corner : corners)
      if (!corner.constant()) corner = body.named("corner", corner);
    for (std::size_t i = 0; i < corners.size(); ++i) addEdge(corners[i], corners[(i + 1) % corners.size()]);
  } else {
    const Reader read = writer.exprs.list("corners", corners, &body);
    const Term previous = body.hold("corner", corners.back());
    const Term corner = body.hold("corner", read(body.openFor("i", zero(), integer(std::ssize(corners)))));
    addEdge(previous, corner);
    body.assign(previous, corner);
    body.close();
  }
  return state[1] * call("sqrt", {state[0]});
}

const struct Formula final : NoSteeper<Leaf> {
  Formula() : NoSteeper({"primitive", Effect::Reshapes}) {}

  Argument argument(const Shape& shape, std::size_t index) const override {
    const PrimitiveParameter& parameter =
        shape.primitive->parameters[isPolygon(*shape.primitive) ? 0 : index];
    const Type type = parameter.type;
    return {parameter.name, type == Type::Point || type == Type::Points  ? Role::Offset
                            : type == Type::Length || type == Type::Size ? Role::Size
                                                                         : Role::Value};
  }
  double field(Values values, Vec3 p) const override {
    std::vector<Vec4>& given = values.cpu.arguments;
    given.clear();
    for (const ExprId arg : values.shape.args) given.push_back(values.cpu.value(arg));
    return values.shape.primitive->evaluate(p, given);
  }
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const override {
    results[0] = field(values, points[0] - shift);
    for (std::size_t i = 1; i < points.size(); ++i)
      results[i] = values.shape.primitive->evaluate(points[i] - shift, values.cpu.arguments);
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const Primitive& formula = *ranges.shape.primitive;
    const Box points = formula.dimensions == 2 ? flatBox(region.bounds()) : region.bounds();
    std::vector<Vec4> args;
    bool isStill = true;
    for (int i = 0; i < std::ssize(ranges.shape.args); ++i) {
      args.push_back(ranges[i].ends().low);
      isStill = isStill && ranges[i].single();
    }
    if (ranges.shape.name() == "plane" && ranges[0].single()) {
      const Vec3 normal(args[0]);
      return extentAlong(region.box, normal * region.linear) + extentAlong(region.offsets, normal) -
             ranges.number(1);
    }

    const Vec3 half = bounds(ranges, 0).half();
    Interval values{-formula.slope * (formula.dimensions == 2 ? std::min(half.x, half.y) : minOf(half)),
                    infinity};
    if (!isStill) return values;
    if (formula.growsOutward) {
      const Vec3 nearest = glm::max(glm::max(points.low, -points.high), 0.0);
      if (minOf(nearest) < infinity) values.low = formula.evaluate(nearest, args);
      if (points.finite()) values.high = formula.evaluate(points.reach(), args);
    } else if (points.finite()) {
      const double middle = formula.evaluate(points.centre(), args),
                   swing = formula.slope * glm::length(points.half());
      values = {std::max(values.low, middle - swing), middle + swing};
    }
    return values;
  }

  Box bounds(Ranges ranges, double level) const override {
    std::vector<ArgumentRange> args(ranges.shape.args.size());
    for (int i = 0; i < std::ssize(args); ++i) args[i] = ranges[i].ends();
    return ranges.shape.primitive->bounds(args, level);
  }
  double radius(Ranges ranges, int axis, double level) const override {
    const Primitive& formula = *ranges.shape.primitive;
    if (formula.name == "sphere" || (formula.isRound && axis == (formula.dimensions == 2 ? 2 : 1)))
      return bounds(ranges, level).high.x;
    return formula.isExact ? reachFrom(bounds(ranges, 0), axis) + level : infinity;
  }
  double cost(const Shape& shape) const override {
    return shape.primitive->cost * static_cast<double>(isPolygon(*shape.primitive) ? shape.args.size() : 1);
  }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    const Shape& shape = *node.shape;
    const Primitive& formula = *shape.primitive;
    std::vector<Term> args = writer.arguments(shape, scope);
    if (isPolygon(formula)) return writePolygon(writer, formula, std::move(args), scope);
    writer.include(formula);

    const Term point = formula.dimensions == 2 ? scope.point.swizzle("xy") : scope.point;
    std::vector<Term> plainArgs{point};
    bool isPlain = !formula.plainFunction.empty();
    for (std::size_t i = 0; i < args.size(); ++i) {
      const PrimitiveParameter& parameter = formula.parameters[i];
      const Expr& given = writer.graph[shape.args[i]];
      if (!parameter.byName)
        plainArgs.push_back(args[i]);
      else if (parameter.fallbackTo)
        isPlain = isPlain && shape.args[i] == shape.args[*parameter.fallbackTo];
      else
        isPlain = isPlain && given.op == Op::Constant && given.value == parameter.fallback;
    }
    args.insert(args.begin(), point);
    return isPlain ? call("float", formula.plainFunction, plainArgs) : call("float", formula.function, args);
  }
} primitiveRecord;

const struct Field final : Leaf {
  Field() : Leaf({"field", Effect::Steepens, {{"d", Role::Value}, {"slope", Role::Value}}}) {}
  double field(Values values, Vec3 p) const override { return values.formula(p).x; }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const Box points = region.bounds();
    return ranges.bounds.ranges.of(ranges.shape.args[0],
                                   ranges.shape.dimensions == 2 ? flatBox(points) : points)[0];
  }
  Box bounds(Ranges ranges, double level) const override {
    return ranges.bounds.ofFormula(ranges.shape.args[0], level);
  }
  Slope slope(const SlopeCase& where, const Slope& operands) const override {
    return operands.joined(where.slopes.ofFormula(where.id, where.points, where.level),
                           [](double a, double b) { return std::max(a, b); });
  }
  double cost(const Shape&) const override { return 3; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    return writer.arguments(*node.shape, scope, std::vector{0})[0];
  }
} fieldRecord;

} // namespace

const Operator &ops::empty = emptyRecord, &ops::primitive = primitiveRecord, &ops::field = fieldRecord;

} // namespace sdfc
