// The operators with several operands.
#include "compiler/operators/fillet.hpp"
#include "compiler/operators/record.hpp"
#include "compiler/shader/fold.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

using Join = Operator::Join;

ShapeId combine(Call& call, Shape shape) {
  int dimensions = 0;
  for (const Argument& argument : call.rest)
    call.context.gatherShapes(argument.value, argument.span, call.builtin.name, shape.children, dimensions);
  return call.context.add(std::move(shape), call.span);
}

Blend blendOf(const Arg& kind) {
  if (!kind) return Blend::Quadratic;
  const auto place = std::ranges::find(blendNames, kind.text()) - blendNames.begin();
  if (place < std::ssize(blendNames)) return static_cast<Blend>(place);
  const std::string help = nearMiss(kind.text(), blendNames);
  throw CompileError(kind.span, "unknown kind of blend " + ticked(kind.text()),
                     help.empty() ? fmt::format("the kinds are \"{}\"", fmt::join(blendNames, "\", \""))
                                  : help);
}

ShapeId smooth(Call& call, const Operator& op) {
  Arg k = call[1];
  if (!k) {
    if (call.rest.empty() || call.context.widthOf(call.rest.back().value) != 1)
      throw CompileError(call.span, fmt::format("`{}` needs `k`, the width of the blend", call.builtin.name),
                         fmt::format("write `{}(a, b, k=0.2)`", call.builtin.name));
    k.value = call.rest.back().value;
    k.span = call.rest.back().span;
    call.rest.pop_back();
  }
  if (!call.rest.empty() && call.context.widthOf(call.rest.back().value) == 1) {
    const Span last = call.rest.back().span;
    throw CompileError(last, fmt::format("`{}` needs shapes, but this is a number", call.builtin.name),
                       decimalCommaHelp(call.context.sources.textOf({last.file, last.begin, call.span.end})));
  }
  const Blend blend = blendOf(call[2]);
  const Arg steps = call[3];
  if (steps && blend != Blend::Stairs) throw CompileError(steps.span, "only `kind=\"stairs\"` has `steps`");
  return combine(call, {.op = &op,
                        .args = {k.notNegative().number(), steps.with(steps ? steps.count(1) : 4.0).number()},
                        .blend = blend});
}

/// The share of `b` in a smooth minimum: its derivative by `b`, but for the kinds with flat faces, which fade
/// evenly.
double blendShare(Blend blend, double a, double b, double k) {
  if (k <= 0 || std::isinf(a) || std::isinf(b)) return b < a ? 1 : 0;
  if (blend == Blend::Exp) return 1 / (1 + std::exp2((b - a) / k));
  if (blend == Blend::Root) return (1 + (a - b) / std::hypot(a - b, k)) / 2;
  const double power = blend == Blend::Cubic ? 2 : blend == Blend::Quartic ? 3 : 1;
  const double lesser = std::pow(std::max(1 - std::abs(a - b) / k, 0.0), power) / 2;
  return b < a ? 1 - lesser : lesser;
}

Box hullOfOperands(Ranges ranges, double level) {
  Box all;
  for (const ShapeId child : ranges.shape.children) all = hull(all, ranges.bounds.of(child, level));
  return all;
}

/// Folds its operands from the left. Each is a minimum, sharp or smooth, between two signs.
class Combination final : public NoSteeper<InPlace> {
public:
  Combination(std::string_view called, Join how, Builtin written)
      : NoSteeper({.name = called,
                   .effect = how == Join::Union ? Effect::Keeps : Effect::Reshapes,
                   .join = how,
                   .keepsGrowth = how != Join::Cut}),
        entry(std::move(written)) {}
  Combination(std::string_view called, const Combination& unblended, Builtin written)
      : NoSteeper(
            {called, Effect::Reshapes, {{"k", Role::Size}, {"steps", Role::Value}}, unblended.join, true}),
        entry(std::move(written)), sharp(&unblended) {}

  std::vector<Builtin> builtins() const override {
    if (entry.signature.empty()) return {};
    Builtin made = entry;
    made.run = [this](Call& call) {
      return blends ? withRolledFillet(call, smooth(call, *this)) : combine(call, {.op = this});
    };
    return {made};
  }
  double field(Values values, Vec3 p) const override {
    double d = values.cpu.field(values.shape.child(), p);
    for (const ShapeId operand : laterOperands(values)) d = joined(values, d, values.cpu.field(operand, p));
    return d;
  }
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const override {
    // Beyond this gap, a blend is the plain minimum.
    const double width = !blends ? 0 : values.shape.blend >= Blend::Exp ? infinity : values.number(0);
    values.cpu.fields(values.shape.child(), points, shift, results);
    std::vector<double> others(points.size());
    for (const ShapeId operand : laterOperands(values)) {
      values.cpu.fields(operand, points, shift, others);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double a = totalSign * results[i], b = operandSign * others[i];
        results[i] =
            std::abs(a - b) >= width ? totalSign * std::min(a, b) : joined(values, results[i], others[i]);
      }
    }
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    Painted all = values.cpu.paint(values.shape.child(), p, normal, base);
    const MaterialValue unpainted = join == Join::Cut ? all.material : base;
    for (const ShapeId operand : laterOperands(values)) {
      const Painted next = values.cpu.paint(operand, p, normal, unpainted);
      const double share = blendShare(values.shape.blend, totalSign * all.field, operandSign * next.field,
                                      blends ? values.number(0) : 0);
      all = {joined(values, all.field, next.field), mixed(all.material, next.material, share)};
    }
    return all;
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const Interval k = blends ? ranges.number(0) : Interval{};
    Interval total = Interval::at(totalSign) * ranges.operandField(region);
    for (const ShapeId operand : std::span(ranges.shape.children).subspan(1)) {
      const Interval next = Interval::at(operandSign) * ranges.bounds.field(operand, region);
      const Interval sharpest = lesser(total, next);
      // Every blend rises with its operands, and all but the stairs fall as they widen.
      if (ranges.shape.blend == Blend::Stairs || k.high == infinity)
        total = {sharpest.low - std::max(k.high, 0.0), sharpest.high};
      else if (blends)
        total = {smoothMin(ranges.shape.blend, total.low, next.low, k.high, 1),
                 smoothMin(ranges.shape.blend, total.high, next.high, k.low, 1)};
      else
        total = sharpest;
    }
    return Interval::at(totalSign) * total;
  }

  Box bounds(Ranges ranges, double level) const override {
    if (join == Join::Cut) return ranges.ofOperand(level);
    if (join == Join::Union)
      return hullOfOperands(ranges, blends ? level + ranges.bounds.blendDepth(ranges.shape) : level);
    Box common = Box::everything();
    for (const ShapeId child : ranges.shape.children)
      common = overlap(common, ranges.bounds.of(child, level));
    return common;
  }
  double operandLevel(Ranges ranges, double level) const override {
    return blends ? level + ranges.bounds.blendDepth(ranges.shape) + ranges.bounds.blendWidth(ranges.shape)
                  : level;
  }
  double radius(Ranges ranges, int axis, double level) const override {
    if (join == Join::Union && blends) level += ranges.bounds.blendDepth(ranges.shape);
    double all = ranges.operandRadius(axis, level);
    for (const ShapeId child :
         std::span(ranges.shape.children).first(join == Join::Cut ? 0 : ranges.shape.children.size())) {
      const double own = ranges.bounds.radius(child, axis, level);
      all = join == Join::Union ? std::max(all, own) : std::min(all, own);
    }
    return all;
  }
  double cost(const Shape& shape) const override {
    return (static_cast<double>(shape.children.size()) - 1) * (!blends                     ? 1
                                                               : shape.blend >= Blend::Exp ? 24
                                                                                           : 8);
  }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    return Fold::write(writer, node, std::move(scope), &Fold::addAll);
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    if (!blends || !graph.isConstant(graph[id].args[0], 0)) return id;
    return graph.add({.op = sharp, .children = graph[id].children});
  }

private:
  static std::span<const ShapeId> laterOperands(Values values) {
    return std::span(values.shape.children).subspan(1);
  }
  double joined(Values values, double total, double operand) const {
    const double a = totalSign * total, b = operandSign * operand;
    if (!blends) return totalSign * std::min(a, b);
    return totalSign * smoothMin(values.shape.blend, a, b, values.number(0), values.number(1));
  }

  Builtin entry;
  const Operator* sharp = nullptr;
  double totalSign = join == Join::Union ? 1 : -1, operandSign = join == Join::Intersection ? -1 : 1;
};

const Combination unionRecord{
    "union",
    Join::Union,
    {"union(shapes...)",
     "Everything in any of the shapes or lists of shapes; also `a | b`. `union([])` is the empty shape.",
     "union(sphere(0.6), box(0.4).translate(0.6, 0, 0))"}};
/// A union in a 2D scene, where later operands are drawn over earlier ones.
const Combination layersRecord{"layers", Join::Union, {}};
const Combination intersectRecord{
    "intersect",
    Join::Intersection,
    {"intersect(shapes...)", "What all the shapes share; also `a & b`.", "intersect(sphere(1), box(0.8))"}};
const Combination subtractRecord{"subtract",
                                 Join::Cut,
                                 {"subtract(shapes...)",
                                  "The first shape with the rest cut out of it; also `a - b`.",
                                  "subtract(box(0.8), sphere(1))"}};
const Combination sminRecord{
    "smin",
    unionRecord,
    {R"(smin(shapes...; k, kind="quadratic", steps))",
     R"(A union whose seams are filled over a width `k`, which may also be the last positional argument. More than )"
     R"(two shapes blend from the left. `kind` is "chamfer", "quadratic", "cubic", "quartic", "exp", "root", )"
     R"("fillet", which is an arc of radius `k` and leaves flush faces flat, or )"
     R"("stairs", which has 4 `steps` unless told otherwise.)",
     "smin(sphere(0.4), box(0.3).translate(0.5, 0, 0), k=0.3)"}};
const Combination smaxRecord{"smax",
                             intersectRecord,
                             {R"(smax(shapes...; k, kind="quadratic", steps))",
                              "An intersection with its edges blended as in `smin`.",
                              "smax(sphere(1), box(0.8), k=0.2)"}};
const Combination ssubRecord{"ssub",
                             subtractRecord,
                             {R"(ssub(shapes...; k, kind="quadratic", steps))",
                              "A subtraction with its edges blended as in `smin`.",
                              R"(ssub(box(0.8), sphere(1), k=0.1, kind="chamfer"))"}};

/// The operand that a constant first argument leaves alone, if it is `first` or its opposite.
ShapeId settledOperand(const Graph& graph, ShapeId id, double first) {
  const Shape& shape = graph[id];
  if (graph.isConstant(shape.args[0], first)) return shape.children[0];
  return graph.isConstant(shape.args[0], 1 - first) ? shape.children[1] : id;
}

const struct Morph final : NoSteeper<InPlace> {
  Morph() : NoSteeper({"morph", Effect::Rescales, {{"share", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override {
    return {{"morph(a, b, t)",
             "The shape `a` where `t` is 0 or less, `b` where it is 1 or more, and a mix of their fields "
             "between.",
             "morph(box(0.7), torus(0.8, 0.3), 0.5 + 0.5 * sin(time))", [this](Call& call) -> Value {
               Shape shape{.op = this};
               int gathered = 0;
               for (const Arg& side : {call[0], call[1]})
                 call.context.gatherShapes(side.shape(), side.span, "morph", shape.children, gathered);
               shape.args = {call[2].number()};
               return call.context.add(std::move(shape), call.span);
             }}};
  }
  static double share(Values values) { return std::clamp(values.number(0), 0.0, 1.0); }
  static double between(double a, double b, double t) { return times(a, 1 - t) + times(b, t); }
  double field(Values values, Vec3 p) const override {
    const std::vector<ShapeId>& sides = values.shape.children;
    return between(values.cpu.field(sides[0], p), values.cpu.field(sides[1], p), share(values));
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    const Painted a = values.cpu.paint(values.shape.children[0], p, normal, base),
                  b = values.cpu.paint(values.shape.children[1], p, normal, base);
    return {between(a.field, b.field, share(values)), mixed(a.material, b.material, share(values))};
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    return applyInterval(Op::Mix, ranges.operandField(region),
                         ranges.bounds.field(ranges.shape.children[1], region),
                         applyInterval(Op::Clamp, ranges.number(0), {0, 0}, {1, 1}));
  }
  Box bounds(Ranges ranges, double level) const override { return hullOfOperands(ranges, level); }
  double operandLevel(Ranges, double) const override { return infinity; }
  double cost(const Shape&) const override { return 3; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    scope.namePoint();
    const Term t = writer.arguments(*node.shape, scope)[0];
    return call(scope.base ? "morphSurfaces" : "morph",
                {scope.shortened(writer.value(*node.children[0], scope)),
                 scope.shortened(writer.value(*node.children[1], scope)), t});
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override { return settledOperand(graph, id, 0); }
} morphRecord;

/// The first operand if its argument holds, else the second. `if` makes it.
const struct Choice final : NoSteeper<InPlace> {
  Choice() : NoSteeper({"if", Effect::Keeps, {{"holds", Role::Value}}}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  static ShapeId chosen(Values values) { return values.shape.children[values.number(0) != 0 ? 0 : 1]; }
  double field(Values values, Vec3 p) const override { return values.cpu.field(chosen(values), p); }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    return values.cpu.paint(chosen(values), p, normal, base);
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const auto branch = [&](double holds) {
      return ranges.bounds.field(ranges.shape.children[holds != 0 ? 0 : 1], region);
    };
    const Interval holds = ranges.number(0);
    return holds.single() ? branch(holds.low) : hull(branch(0), branch(1));
  }
  Box bounds(Ranges ranges, double level) const override { return hullOfOperands(ranges, level); }
  double operandLevel(Ranges, double level) const override { return level; }
  double cost(const Shape&) const override { return 3; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    Body& body = *scope.body;
    scope.namePoint();
    const Term holds = writer.arguments(*node.shape, scope)[0];
    Term result = scope.holdValue(scope.unseen(nothing()));
    const std::size_t mark = body.mark();
    body.openIf(holds);
    body.assign(result, writer.value(*node.children[0], scope));
    body.release(mark);
    // One test after another, so that a long chain of choices does not nest.
    constexpr std::uint32_t deepestElse = 48;
    const bool nests = node.shape->depth <= deepestElse;
    nests ? body.otherwise() : body.close();
    const Term other = writer.value(*node.children[1], scope);
    if (!nests) body.openIf(logicalNot(holds));
    body.assign(result, other);
    body.close();
    body.release(mark);
    return result;
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override { return settledOperand(graph, id, 1); }
} choiceRecord;

} // namespace

const Operator &ops::unite = unionRecord, &ops::intersect = intersectRecord, &ops::subtract = subtractRecord;
const Operator &ops::layers = layersRecord, &ops::morph = morphRecord, &ops::choice = choiceRecord;

std::vector<Builtin> combiningBuiltins() {
  return builtinsOf(
      {&unionRecord, &intersectRecord, &subtractRecord, &sminRecord, &smaxRecord, &ssubRecord, &morphRecord});
}

} // namespace sdfc
