// A fillet is what a ball of radius k leaves as it rolls along the seam. glsl/fillet.glsl in primitives/
// finds that ball from the operands' gradients.
#include "compiler/operators/fillet.hpp"

#include "compiler/operators/record.hpp"
#include "compiler/primitives/glsl_as_cpp.hpp"

namespace sdfc {
namespace {

/// Four rounds, of which the last has no ball.
constexpr int filletTaps = 19;

/// Its first operand is the plain blend, which gives the paint. The others are what the ball rolls on. Its
/// arguments are k, and the signs that make a union of the first of those and of the rest.
const struct Rolled final : NoSteeper<InPlace> {
  Rolled()
      : NoSteeper({"fillet",
                   Effect::Reshapes,
                   {{"k", Role::Size}, {"sign", Role::Structure}, {"others", Role::Structure}}}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  static std::span<const ShapeId> partsOf(const Shape& shape) { return std::span(shape.children).subspan(1); }
  static int signArgument(std::size_t part) { return part == 0 ? 1 : 2; }
  /// In 2D, z stays 0.
  static Vec3 axesOf(const Shape& shape) { return {1, 1, shape.dimensions == 2 ? 0 : 1}; }

  double field(Values values, Vec3 p) const override {
    const auto parts = partsOf(values.shape);
    formula::Fillet fillet = formula::startFillet(values.number(0), values.number(1));
    fillet.sharp = infinity;
    std::vector<formula::FilletOperand> operands(parts.size());
    for (int tap = 0; tap < filletTaps; ++tap) {
      const Vec3 q = p + formula::filletTap(fillet, tap) * axesOf(values.shape);
      for (std::size_t i = 0; i < parts.size(); ++i)
        formula::addToFillet(fillet, operands[i], tap,
                             values.number(signArgument(i)) * values.cpu.field(parts[i], q));
      if (formula::endsFillet(fillet, tap)) break;
    }
    return values.number(1) * formula::filletField(fillet);
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    return {field(values, p), values.cpu.paint(values.shape.child(), p, normal, base).material};
  }
  Box bounds(Ranges ranges, double level) const override {
    if (ranges.number(1).high < 0) return ranges.ofOperand(level);
    // Where every operand is farther than k, the field is the sharp one.
    Box all;
    for (const ShapeId part : partsOf(ranges.shape))
      all = hull(all, ranges.bounds.of(part, std::max(level, ranges.number(0).high)));
    return all;
  }
  /// At the surface, a tap is up to 2.5 k away, and a ball there may touch what is 2 k from it.
  double operandLevel(Ranges ranges, double level) const override {
    return level + 4.5 * ranges.number(0).magnitude();
  }
  double cost(const Shape& shape) const override { return 30 * static_cast<double>(shape.children.size()); }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    Body& body = *scope.body;
    const Term p = scope.namePoint();
    const std::vector<Term> args = writer.arguments(*node.shape, scope);
    Term result = scope.holdValue(scope.base ? writer.value(*node.children[0], scope) : nothing());
    const std::size_t mark = body.mark();
    const Term fillet = body.hold("fillet", call("startFillet", {args[0], args[1]}));
    const Term blank = call("FilletOperand", "FilletOperand", {call("vec4", {0.0}), call("vec4", {0.0})});
    std::vector<Term> operands(node.children.size() - 1);
    for (Term& operand : operands) operand = body.hold("operand", blank);
    const Term tap = body.openFor("tap", zero(), integer(filletTaps));
    Scope beside = scope.unpainted();
    beside.point = body.hold("q", p + call("filletTap", {fillet, tap}) * axesOf(*node.shape));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const std::size_t before = body.mark();
      const Term value = args[signArgument(i)] * writer.value(*node.children[i + 1], beside);
      body.run(call("addToFillet", {fillet, operands[i], tap, value}));
      body.release(before);
    }
    body.breakIf(call("endsFillet", {fillet, tap}));
    body.close();
    body.assign(scope.distanceOf(result), args[1] * call("filletField", {fillet}));
    body.release(mark);
    return result;
  }
} rolledRecord;

/// Unites the shapes that no ball can touch together, so that a plate's many holes are one operand.
std::vector<ShapeId> unitedWhereApart(Call& call, std::span<const ShapeId> shapes, ExprId k) {
  Bounds bounds(call.context.scene, {});
  const double level = 2 * bounds.ranges.of(k)[0].magnitude();
  call.context.spend(shapes.size() * shapes.size() / 8, call.span);
  std::vector<std::vector<ShapeId>> groups;
  std::vector<std::vector<Box>> boxes;
  for (const ShapeId shape : shapes) {
    const Box box = bounds.of(shape, level);
    const auto meets = [&](const Box& other) { return !overlap(box, other).empty(); };
    std::size_t at = 0;
    while (at < groups.size() && std::ranges::any_of(boxes[at], meets)) ++at;
    groups.resize(std::max(groups.size(), at + 1));
    boxes.resize(groups.size());
    groups[at].push_back(shape);
    boxes[at].push_back(box);
  }
  std::vector<ShapeId> united;
  united.reserve(groups.size());
  for (const std::vector<ShapeId>& group : groups)
    united.push_back(group.size() == 1 ? group[0]
                                       : call.context.add({.op = &ops::unite, .children = group}, call.span));
  return united;
}

} // namespace

ShapeId withRolledFillet(Call& call, ShapeId blend) {
  Graph& graph = call.context.graph;
  const Shape shape = graph[blend];
  if (!isBlend(shape) || shape.blend != Blend::Fillet) return blend;
  const std::vector args{shape.args[0], graph.constant(isUnion(shape) ? 1.0 : -1.0),
                         graph.constant(isUnion(shape) || isCut(shape) ? 1.0 : -1.0)};
  std::vector<ShapeId> parts = shape.children;
  // A fillet of a fillet would search within each tap of a search.
  if (const Shape& first = graph[parts[0]]; first.is(rolledRecord) && first.args == args) {
    parts.erase(parts.begin());
    parts.insert(parts.begin(), first.children.begin() + 1, first.children.end());
  }
  const std::size_t alone = isUnion(shape) ? 0 : isCut(shape) ? 1 : parts.size();
  const std::vector<ShapeId> united = unitedWhereApart(call, std::span(parts).subspan(alone), args[0]);
  parts.resize(alone);
  parts.insert(parts.begin(), blend);
  parts.insert(parts.end(), united.begin(), united.end());
  return call.context.add({.op = &rolledRecord, .children = std::move(parts), .args = args}, call.span);
}

} // namespace sdfc
