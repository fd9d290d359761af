#include "compiler/library/rounding.hpp"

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

} // namespace

bool roundsByShrinking(const Primitive& primitive) { return recipes().contains(primitive.name); }

ShapeId rounded(Call& call, Shape solid, const Value& radius) {
  Context& context = call.context;
  Shrinking shrinking{call.maths, {}, radius};
  for (const ExprId arg : solid.args) shrinking.args.push_back(context.fromExpr(arg));
  recipes().at(solid.primitive->name)(shrinking);
  for (std::size_t i = 0; i < solid.args.size(); ++i)
    solid.args[i] = context.toExpr(shrinking.args[i], call.span);
  const std::array<Value, 3> lift{0.0, shrinking.lift, 0.0};
  const ShapeId grown = call.wrap(ops::offset, context.add(std::move(solid), call.span),
                                  {context.toExpr(shrinking.r, call.span)});
  return call.wrap(ops::translate, grown, {context.toExpr(context.join(lift, 3, call.span), call.span)});
}

} // namespace sdfc
