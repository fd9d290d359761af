#include "compiler/library/call.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

Value combine(Call& call, Shape shape) {
  int dimensions = 0;
  for (const Argument& argument : call.rest)
    call.context.gatherShapes(argument.value, argument.span, call.builtin.name, shape.children, dimensions);
  return call.context.add(std::move(shape), call.span);
}

template <ShapeKind Kind>
Value sharp(Call& call) {
  return combine(call, {.kind = Kind});
}

Blend blendOf(const Given& kind) {
  if (!kind) return Blend::Quadratic;
  const auto* found = std::ranges::find(blendNames, kind.text());
  if (found != blendNames.end()) return static_cast<Blend>(found - blendNames.begin());
  const std::string help = nearMiss(kind.text(), blendNames);
  throw CompileError(kind.span, "unknown kind of blend " + ticked(kind.text()),
                     help.empty() ? fmt::format("the kinds are \"{}\"", fmt::join(blendNames, "\", \""))
                                  : help);
}

template <ShapeKind Kind>
Value smooth(Call& call) {
  Given k = call[1];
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
  const Given steps = call[3];
  if (steps && blend != Blend::Stairs) throw CompileError(steps.span, "only `kind=\"stairs\"` has `steps`");
  return combine(call, {.kind = Kind,
                        .args = {k.notNegative().number(), steps.with(steps ? steps.count(1) : 4.0).number()},
                        .blend = blend});
}

Value morph(Call& call) {
  Shape shape{.kind = ShapeKind::Morph};
  int dimensions = 0;
  for (const Given& side : {call[0], call[1]})
    call.context.gatherShapes(side.shape(), side.span, "morph", shape.children, dimensions);
  shape.args = {call[2].number()};
  return call.context.add(std::move(shape), call.span);
}

} // namespace

std::vector<Builtin> combiningBuiltins() {
  return {
      {"union(shapes...)",
       "Everything in any of the shapes or lists of shapes; also `a | b`. `union([])` is the empty shape.",
       "union(sphere(0.6), box(0.4).translate(0.6, 0, 0))", sharp<ShapeKind::Union>},
      {"intersect(shapes...)", "What all the shapes share; also `a & b`.", "intersect(sphere(1), box(0.8))",
       sharp<ShapeKind::Intersect>},
      {"subtract(shapes...)", "The first shape with the rest cut out of it; also `a - b`.",
       "subtract(box(0.8), sphere(1))", sharp<ShapeKind::Subtract>},
      {R"(smin(shapes...; k, kind="quadratic", steps))",
       R"(A union whose seams are filled over a width `k`, which may also be the last positional argument. More than )"
       R"(two shapes blend from the left. `kind` is "chamfer", "quadratic", "cubic", "quartic", "exp", "root" or )"
       R"("stairs", which has 4 `steps` unless told otherwise.)",
       "smin(sphere(0.4), box(0.3).translate(0.5, 0, 0), k=0.3)", smooth<ShapeKind::SmoothUnion>},
      {R"(smax(shapes...; k, kind="quadratic", steps))",
       "An intersection with its edges blended as in `smin`.", "smax(sphere(1), box(0.8), k=0.2)",
       smooth<ShapeKind::SmoothIntersect>},
      {R"(ssub(shapes...; k, kind="quadratic", steps))", "A subtraction with its edges blended as in `smin`.",
       R"(ssub(box(0.8), sphere(1), k=0.1, kind="chamfer"))", smooth<ShapeKind::SmoothSubtract>},
      {"morph(a, b, t)",
       "The shape `a` where `t` is 0 or less, `b` where it is 1 or more, and a mix of their fields between.",
       "morph(box(0.7), torus(0.8, 0.3), 0.5 + 0.5 * sin(time))", morph},
  };
}

} // namespace sdfc
