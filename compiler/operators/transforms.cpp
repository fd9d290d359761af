// The operators that place a shape.
#include "compiler/glsl/reliable.hpp"
#include "compiler/glsl/turns.hpp"
#include "compiler/operators/moving.hpp"
#include "compiler/operators/record.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

const struct Translate final : NoSteeper<SpaceMap> {
  Translate() : NoSteeper({"translate", Effect::Keeps, {{"offset", Role::Offset}}}) {}
  std::vector<Builtin> builtins() const override {
    return {{"translate(shape, *v?; x, y, z)",
             "Moves a shape by a vector, by one number for each axis, or along the axes named. Like the "
             "turns, scalings and "
             "reflections below, it also moves a point, as it would move a shape there.",
             "sphere(0.5) | box(0.4).translate(1, 0.2, 0) | sphere(0.2).translate(y=0.8)",
             moving::translate}};
  }
  Vec3 pointAt(Values values, Vec3 p) const override { return p - values.vector(0); }
  Term writePoint(const Terms& terms) const override { return terms.point() - terms[0]; }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const override { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const override { return normal; }
  std::optional<Affine> affine(Ranges ranges) const override {
    return Affine{.offset = ranges.shape.args[0]};
  }
  Box outward(Ranges ranges, const Box& inner) const override { return shiftedBox(inner, ranges[0].box()); }
  Box inward(Ranges ranges, const Box& outer) const override {
    return shiftedBox(outer, negatedBox(ranges[0].box()));
  }
  double radius(Ranges ranges, int axis, double level) const override {
    return ranges.operandRadius(axis, level) + reachFrom(ranges[0].box(), axis);
  }
  double cost(const Shape&) const override { return 3; }
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const override {
    values.cpu.fields(values.shape.child(), points, shift + values.vector(0), results);
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override { return operandIfZero(graph, id); }
} translateRecord;

const struct Rotate final : NoSteeper<Rotator> {
  Rotate()
      : NoSteeper({.name = "rotate",
                   .effect = Effect::Keeps,
                   .arguments = {{"axis", Role::Value}, {"angle", Role::Value}},
                   .sweeps = true}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"rotate(shape, *angles?; x, y, z)",
         "Turns a shape about X, then Y, then Z, each counter-clockwise seen from the axis's tip. A 2D shape "
         "takes one angle.",
         "box(1, 0.2, 0.5).rotate(20deg, 0, 30deg)", moving::rotate},
        {"rotate_x(shape, angle)", "Turns a shape about X, from +Y towards +Z.",
         "torus(1, 0.3).rotate_x(90deg)", [](Call& call) { return moving::rotateAbout(call, 0); }},
        {"rotate_y(shape, angle)", "Turns a shape about Y, from +Z towards +X.",
         "box(1, 0.2, 0.5).rotate_y(time)", [](Call& call) { return moving::rotateAbout(call, 1); }},
        {"rotate_z(shape, angle)", "Turns a shape about Z, from +X towards +Y.",
         "cylinder(0.3, 1).rotate_z(45deg)", [](Call& call) { return moving::rotateAbout(call, 2); }},
        {"rotate_about(shape, axis, angle)", "Turns a shape about any axis through the origin.",
         "box(0.6).rotate_about([1, 1, 0], 40deg)",
         [](Call& call) { return moving::rotateAbout(call, std::nullopt); }}};
  }
  Vec3 normalAt(Values values, Vec3, Vec3 normal) const override {
    return turned(turnAbout(values.vector(0), -values.number(1)), normal);
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    const Vec3 axis(terms[0].constant().value_or(Vec4(0)));
    const std::optional<int> along = axisAlong(axis);
    if (!along || !terms.changesByFrame(1)) return rotation(normal, terms[0], -terms[1]);
    const Term heading = terms.writer.exprs.heading(axis[*along] * -terms[1], terms.scope.owner);
    return call(std::array{"turnX", "turnY", "turnZ"}.at(*along), {normal, heading});
  }
  double radius(Ranges ranges, int axis, double level) const override {
    const bool isAbout = axis == noAxis || (ranges[0].single() && axisAlong(ranges[0].box().low) == axis);
    return isAbout ? ranges.operandRadius(axis, level) : infinity;
  }
  std::optional<Affine> affine(Ranges ranges) const override {
    if (!ranges[0].single() || !ranges[1].single()) return std::nullopt;
    return Affine{matrixOf(turnAbout(ranges[0].box().low, ranges.number(1).low))};
  }
  Box outward(Ranges ranges, const Box& inner) const override {
    return sweptBox(inner, ranges[0], ranges.number(1));
  }
  Box inward(Ranges ranges, const Box& outer) const override {
    return sweptBox(outer, ranges[0], -ranges.number(1));
  }
  double cost(const Shape&) const override { return 10; }
} rotateRecord;

/// A rotation by a unit quaternion, as the optimizer merges them.
const struct Orient final : NoSteeper<Rotator> {
  Orient() : NoSteeper({"orient", Effect::Keeps, {{"rotation", Role::Rotation}}}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  Vec3 normalAt(Values values, Vec3, Vec3 normal) const override {
    return turned(inverseTurn(values[0]), normal);
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    const std::optional<Vec4> known = terms[0].constant();
    if (!known) return call("unrotate", {normal, terms[0]});
    return unturned(normal, *known, [&](double angle) {
      return terms.writer.exprs.constant({Vec4(angle, 0, 0, 0)}, terms.scope.origin);
    });
  }
  double radius(Ranges ranges, int axis, double level) const override {
    if (axis == noAxis) return ranges.operandRadius(axis, level);
    const std::optional<int> inner = axisAlong(turned(inverseTurn(ranges[0].ends().low), unitAxis(axis)));
    return ranges[0].single() && inner ? ranges.operandRadius(*inner, level) : infinity;
  }
  std::optional<Affine> affine(Ranges ranges) const override {
    return ranges[0].single() ? std::optional(Affine{matrixOf(ranges[0].ends().low)}) : std::nullopt;
  }
  Box outward(Ranges ranges, const Box& inner) const override { return turnedBox(inner, ranges[0]); }
  Box inward(Ranges ranges, const Box& outer) const override {
    Range inverse = ranges[0];
    inverse.parts[3] = -inverse.parts[3];
    return turnedBox(outer, inverse);
  }
  double cost(const Shape&) const override { return 10; }
} orientRecord;

/// By a number or a vec3. In 2D, z repeats x.
const struct Scale final : NoSteeper<Modifier> {
  Scale()
      : NoSteeper({.name = "scale",
                   .effect = Effect::Rescales,
                   .arguments = {{"scale", Role::Value}},
                   .keepsGrowth = true}) {}
  std::vector<Builtin> builtins() const override {
    return {{"scale(shape, *s?; x, y, z)",
             "Scales a shape by one number, or by one for each axis. A negative flips it; zero is an error.",
             "torus(1, 0.3).scale(1, 2, 0.6)", moving::scale}};
  }
  /// Stands in for a scale that reaches zero at run time, as in GLSL's `nonzero`.
  static constexpr double leastScale = 1e-9;
  static Term factors(const Terms& terms) {
    return terms[0].constant() ? terms[0] : call("nonzero", {call("vec3", {terms[0]})});
  }
  static double leastFactor(const Range& scale) {
    return std::min({scale[0].leastMagnitude(), scale[1].leastMagnitude(), scale[2].leastMagnitude()});
  }

  Vec3 pointAt(Values values, Vec3 p) const override {
    Vec3 scale = values.vector(0);
    for (int i = 0; i < 3; ++i)
      if (scale[i] == 0) scale[i] = leastScale;
    return p / scale;
  }
  Term writePoint(const Terms& terms) const override { return terms.point() / factors(terms); }
  Vec3 normalAt(Values values, Vec3, Vec3 normal) const override {
    return glm::normalize(normal * values.vector(0));
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    return call("normalize", {normal * factors(terms)});
  }
  Term writeEye(const Terms& terms, const Term& eye) const override { return eye / factors(terms); }
  double fieldAt(Values values, Vec3, double d) const override {
    return d * std::max(minOf(glm::abs(values.vector(0))), leastScale);
  }
  Interval rangeAt(Ranges ranges, const Box&, Interval d) const override {
    const Range scale = ranges[0];
    const double most = std::min({scale[0].magnitude(), scale[1].magnitude(), scale[2].magnitude()});
    return d * greater({leastFactor(scale), most}, Interval::at(leastScale));
  }
  std::optional<Affine> affine(Ranges ranges) const override {
    const Vec3 scale = ranges[0].box().low;
    if (!ranges[0].single() || leastFactor(ranges[0]) == 0) return std::nullopt;
    return Affine{{scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}};
  }
  Term writeField(const Terms& terms, const Term& d) const override {
    const std::optional<Vec4> known = terms[0].constant();
    return d * (known ? minOf(glm::abs(Vec3(*known))) : call("leastOf", {call("abs", {factors(terms)})}));
  }
  Box bounds(Ranges ranges, double level) const override {
    const Range scale = ranges[0];
    const double least = leastFactor(scale);
    if (level == 0) return outward(ranges, ranges.ofOperand(0));
    if (scale.width > 1 || scale.single()) return outward(ranges, ranges.ofOperand(level / least));
    // A shape that shrinks evenly is asked at a higher level, and that margin shrinks with it.
    const double most = scale[0].magnitude(), small = std::max(least, most * 1e-6);
    if (most == infinity) return Box::everything();
    const Interval tiny{std::clamp(scale[0].low, -small, small), std::clamp(scale[0].high, -small, small)};
    return hull(outward(ranges, ranges.ofOperand(level / most)),
                scaledBox(ranges.ofOperand(level / small), Range(tiny)));
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level > 0 ? level / leastFactor(ranges[0]) : 0;
  }
  double radius(Ranges ranges, int axis, double level) const override {
    return ranges.operandRadius(axis, operandLevel(ranges, level)) * maxOf(ranges[0].box().reach());
  }
  Box outward(Ranges ranges, const Box& inner) const override { return scaledBox(inner, ranges[0]); }
  Box inward(Ranges ranges, const Box& outer) const override {
    Range inverse = ranges[0];
    for (Interval& factor : inverse.parts) factor = Interval::at(1) / factor;
    return scaledBox(outer, inverse);
  }
  double cost(const Shape&) const override { return 3; }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    const ExprId given = graph[id].args[0];
    const double first = graph[given].value.x;
    if (graph[given].width == 1 || !graph.isConstant(given, first)) return id;
    return graph.wrap(*this, graph[id].child(), {graph.constant(first)});
  }
  bool keepsDistances(Slopes& slopes, ShapeId id) const override {
    return slopes.graph[slopes.graph[id].args[0]].width == 1 && !slopes.mayBeSteep(id) &&
           slopes.flattening(id) == 1;
  }
  std::optional<ExprId> unevenScale(const Graph& graph, const Shape& shape) const override {
    return graph[shape.args[0]].width > 1 ? std::optional(shape.args[0]) : std::nullopt;
  }
} scaleRecord;

const struct Flip final : NoSteeper<Rotator> {
  Flip() : NoSteeper({"flip", Effect::Keeps, {{"normal", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override {
    return {{"flip(shape, normal)",
             "The reflection of a shape in the plane through the origin with this normal. Here and in "
             "`mirror` and `symmetry`, `\"x\"` stands for `[1, 0, 0]`, and `\"xz\"` for two planes in turn.",
             "cone(0.6, 0.8).flip([0, 1, 0])", moving::flip},
            {"mirror(shape, normal)",
             "A shape together with its reflection. Of a point, the reflection alone.",
             "capsule([-0.2, 0, 0], [1, 1, 0], 0.2).mirror([1, 0, 0])", moving::mirror}};
  }
  Vec3 normalAt(Values values, Vec3, Vec3 normal) const override {
    return glm::reflect(normal, values.vector(0));
  }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    return call("reflect", {normal, terms[0]});
  }
  std::optional<Affine> affine(Ranges ranges) const override {
    return ranges[0].single() ? std::optional(Affine{reflectionIn(ranges[0].box().low)}) : std::nullopt;
  }
  Box outward(Ranges ranges, const Box& inner) const override { return reflectedBox(inner, ranges[0]); }
  Box inward(Ranges ranges, const Box& outer) const override { return outward(ranges, outer); }
  double cost(const Shape&) const override { return 3; }
} flipRecord;

const struct Symmetry final : NoSteeper<Rotator> {
  Symmetry() : NoSteeper({"symmetry", Effect::Reshapes, {{"normal", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"symmetry(shape, normal)",
         "Keeps the side that `normal` points to, and reflects it over the other. It costs one copy where "
         "`mirror` costs two. A point is folded onto that side.",
         "capsule([-0.2, 0, 0], [1, 1, 0], 0.2).symmetry([1, 0, 0])", moving::symmetry}};
  }
  Vec3 normalAt(Values values, Vec3 p, Vec3 normal) const override {
    return glm::dot(p, values.vector(0)) < 0 ? glm::reflect(normal, values.vector(0)) : normal;
  }
  Term writePoint(const Terms& terms) const override { return writeNormal(terms, terms.p()); }
  Term writeNormal(const Terms& terms, const Term& normal) const override {
    return call("mirrorBehind", {normal, terms.p(), terms[0]});
  }
  OrientedBox innerRegion(Ranges ranges, const OrientedBox& region) const override {
    const Vec3 normal = ranges[0].box().low;
    const Interval side = ranges[0].single() ? extentAlong(region.bounds(), normal) : Interval::all();
    if (side.high <= 0) return region.before(reflectionIn(normal), Box::around(Vec3(0)));
    return side.low >= 0 ? region : Rotator::innerRegion(ranges, region);
  }
  Box outward(Ranges ranges, const Box& inner) const override {
    return hull(inner, reflectedBox(inner, ranges[0]));
  }
  Box inward(Ranges ranges, const Box& outer) const override { return outward(ranges, outer); }
  double cost(const Shape&) const override { return 3; }
} symmetryRecord;

} // namespace

const Operator &ops::translate = translateRecord, &ops::rotate = rotateRecord, &ops::orient = orientRecord;
const Operator &ops::scale = scaleRecord, &ops::flip = flipRecord, &ops::symmetry = symmetryRecord;

std::vector<Builtin> transformBuiltins() {
  return builtinsOf({&translateRecord, &rotateRecord, &scaleRecord, &flipRecord, &symmetryRecord});
}

} // namespace sdfc
