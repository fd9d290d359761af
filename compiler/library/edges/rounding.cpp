#include "compiler/library/edges/rounding.hpp"

#include "compiler/analysis/ranges.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// Moves a solid's faces in by `r`, which it may lower to what fits. `lift` is how far the middle then moves
/// up.
struct Shrinking {
  const Maths& m;
  std::vector<Value> args;
  Value r, lift = 0.0;

  Value less(const Value& a, const Value& b) const { return m(Op::Subtract, a, b); }
  Value times(const Value& a, const Value& b) const { return m(Op::Multiply, a, b); }
  Value over(const Value& a, const Value& b) const { return m(Op::Divide, a, m(Op::Max, b, 1e-20)); }
  Value hypot(const Value& a, const Value& b) const {
    return m(Op::Sqrt, m(Op::Add, times(a, a), times(b, b)));
  }
  void limit(const Value& most) { r = m(Op::Min, r, m(Op::Max, most, 0.0)); }

  /// `faces` is the distance to them, where that to the corners is 1.
  void regular(int arg, const Value& faces) {
    limit(times(args[arg], faces));
    args[arg] = less(args[arg], over(r, faces));
  }

  /// For radii and half-extents, or with `each` 2 for thicknesses.
  void sizes(std::initializer_list<int> which, double each = 1, std::optional<int> rounding = {}) {
    for (const int arg : which)
      for (int i = 0, width = m.context.widthOf(args[arg]); i < width; ++i)
        limit(times(width > 1 ? m.context.component(args[arg], i) : args[arg], 1 / each));
    for (const int arg : which) args[arg] = less(args[arg], times(r, each));
    if (rounding) args[*rounding] = m(Op::Max, less(args[*rounding], r), 0.0);
  }

  void prism() {
    limit(args[2]);
    regular(1, m(Op::Cos, over(std::numbers::pi, args[0])));
    args[2] = less(args[2], r);
  }

  void frame() {
    limit(times(args[1], 0.5));
    args = {less(args[0], r), less(args[1], times(r, 2.0))};
  }

  /// A pyramid is cut as a cone with no top is. An end that shrinks to a point is left behind.
  void cone(const Value& top) {
    const Value base = args[0], height = times(args[1], 2.0), taper = less(base, top),
                slant = hypot(taper, height);
    const Value inBelow = over(m(Op::Add, slant, taper), height), inAbove = over(less(slant, taper), height);
    limit(times(m(Op::Min, args[1], m(Op::Max, over(base, inBelow), over(top, inAbove))), 0.999));
    const Value lower = less(base, times(r, inBelow)), upper = less(top, times(r, inAbove));
    const Value lost =
        over(times(m(Op::Min, m(Op::Min, lower, upper), 0.0), times(height, -0.5)), m(Op::Abs, taper));
    args = {m(Op::Max, lower, 0.0), less(less(args[1], r), lost), m(Op::Max, upper, 0.0)};
    lift = times(lost, m(Op::Negate, m(Op::Sign, taper)));
  }
};

const std::map<std::string_view, void (*)(Shrinking&)>& recipes() {
  static const std::map<std::string_view, void (*)(Shrinking&)> all{
      {"box_frame", [](Shrinking& s) { s.frame(); }},
      {"cone", [](Shrinking& s) { s.cone(Value(s.args[2])); }},
      {"pyramid", [](Shrinking& s) { s.cone(0.0); }},
      {"prism", [](Shrinking& s) { s.prism(); }},
      {"tetrahedron", [](Shrinking& s) { s.regular(0, 1.0 / 3); }},
      {"octahedron", [](Shrinking& s) { s.regular(0, std::numbers::inv_sqrt3); }},
      {"dodecahedron", [](Shrinking& s) { s.regular(0, 0.794654472291766); }},
      {"icosahedron", [](Shrinking& s) { s.regular(0, 0.794654472291766); }},
      {"ngon", [](Shrinking& s) { s.regular(1, s.m(Op::Cos, s.over(std::numbers::pi, s.args[0]))); }}};
  return all;
}

/// Those that have a `round` of their own, or no edges.
const std::map<std::string_view, void (*)(Shrinking&)>& otherRecipes() {
  static const std::map<std::string_view, void (*)(Shrinking&)> all{
      {"box", [](Shrinking& s) { s.sizes({0}, 1, 1); }},
      {"rect", [](Shrinking& s) { s.sizes({0}, 1, 1); }},
      {"cylinder",
       [](Shrinking& s) {
         s.sizes({0, 1}, 1, 2);
       }},
      {"sphere", [](Shrinking& s) { s.sizes({0}); }},
      {"circle", [](Shrinking& s) { s.sizes({0}); }},
      {"torus", [](Shrinking& s) { s.sizes({1}); }},
      {"capped_torus", [](Shrinking& s) { s.sizes({1}); }},
      {"link", [](Shrinking& s) { s.sizes({1}); }},
      {"helix", [](Shrinking& s) { s.sizes({1}); }},
      {"segment", [](Shrinking& s) { s.sizes({2}); }},
      {"bezier", [](Shrinking& s) { s.sizes({3}); }},
      {"capsule",
       [](Shrinking& s) {
         s.sizes({2, 3});
       }},
      {"arc", [](Shrinking& s) { s.sizes({2}, 2); }},
      {"plane", [](Shrinking& s) { s.args[1] = s.less(s.args[1], s.r); }}};
  return all;
}

/// Also gives how far the faces could move.
std::pair<ShapeId, Value> withFacesMoved(Call& call, Shape solid, const Value& by) {
  Context& context = call.context;
  Shrinking shrinking{call.maths, {}, by};
  for (const ExprId arg : solid.args) shrinking.args.push_back(context.fromExpr(arg));
  (roundsByShrinking(*solid.primitive) ? recipes() : otherRecipes()).at(solid.primitive->name)(shrinking);
  for (std::size_t i = 0; i < solid.args.size(); ++i)
    solid.args[i] = context.toExpr(shrinking.args[i], call.span);
  const std::array<Value, 3> lift{0.0, shrinking.lift, 0.0};
  const ExprId shift = context.toExpr(context.join(lift, 3, call.span), call.span);
  const ShapeId core = context.add(std::move(solid), call.span);
  return {context.graph.isConstant(shift, 0) ? core : call.wrap(ops::translate, core, {shift}), shrinking.r};
}

} // namespace

bool roundsByShrinking(const Primitive& primitive) { return recipes().contains(primitive.name); }

ShapeId rounded(Call& call, Shape solid, const Value& radius) {
  const auto [core, moved] = withFacesMoved(call, std::move(solid), radius);
  return call.wrap(ops::offset, core, {call.context.toExpr(moved, call.span)});
}

std::optional<ShapeId> shrunk(Call& call, Shape solid, const Value& by) {
  if (!roundsByShrinking(*solid.primitive) && !otherRecipes().contains(solid.primitive->name))
    return std::nullopt;
  const auto [core, moved] = withFacesMoved(call, std::move(solid), by);
  return shapeIf(call, call.maths(Op::LessEqual, by, moved), core);
}

ShapeId shapeIf(Call& call, const Value& holds, ShapeId shape) {
  Context& context = call.context;
  const ExprId test = context.toExpr(holds, call.span);
  const Interval range = ExprRanges(context.scene, {}).of(test)[0];
  if (range.single()) return range.low != 0 ? shape : context.graph.empty();
  return context.add({.op = &ops::choice, .children = {shape, context.graph.empty()}, .args = {test}},
                     call.span);
}

} // namespace sdfc
