#include "compiler/library/edges/chamfers.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double halfRoot = std::numbers::sqrt2 / 2;

/// Writes the greatest of a primitive's chamfer planes, as a formula of the point.
struct Chamfering {
  const Maths& m;
  std::vector<Value> args;
  Value c, p;

  Value plus(const Value& a, const Value& b) const { return m(Op::Add, a, b); }
  Value less(const Value& a, const Value& b) const { return m(Op::Subtract, a, b); }
  Value times(const Value& a, const Value& b) const { return m(Op::Multiply, a, b); }
  Value over(const Value& a, const Value& b) const { return m(Op::Divide, a, m(Op::Max, b, 1e-20)); }
  Value most(const Value& a, const Value& b) const { return m(Op::Max, a, b); }
  Value least(const Value& a, const Value& b) const { return m(Op::Min, a, b); }
  Value part(const Value& vector, int axis) const { return m.context.component(vector, axis); }
  Value level() const { return m.context.swizzle(p, std::array{0, 2}); }

  /// Between two faces at these distances, whose normals have that dot product.
  Value plane(const Value& a, const Value& b, const Value& cosine, const Value& width) const {
    const Value sine = m(Op::Sqrt, most(less(1.0, times(cosine, cosine)), 0.0));
    return over(plus(plus(a, b), times(width, sine)), m(Op::Sqrt, plus(2.0, times(cosine, 2.0))));
  }
  Value square(const Value& a, const Value& b) const { return times(plus(plus(a, b), c), halfRoot); }

  Value edgesOf(const Value& q) const {
    const Value x = part(q, 0), y = part(q, 1), z = part(q, 2);
    return square(plus(plus(x, y), z), m(Op::Negate, least(x, least(y, z))));
  }

  Value box() {
    const int width = m.context.widthOf(p);
    for (int axis = 0; axis < width; ++axis) c = least(c, part(args[0], axis));
    const Value q = less(m(Op::Abs, p), args[0]);
    return width == 2 ? square(part(q, 0), part(q, 1)) : edgesOf(q);
  }

  Value frame() {
    const Value bar = times(args[1], 0.5), outer = less(m(Op::Abs, p), args[0]),
                q = less(m(Op::Abs, plus(outer, bar)), bar);
    c = least(c, bar);
    Value bars;
    for (int axis = 0; axis < 3; ++axis) {
      const Value a = part(q, axis), b = part(q, (axis + 1) % 3), own = most(most(a, b), square(a, b));
      bars = axis == 0 ? own : least(bars, own);
    }
    return most(bars, edgesOf(outer));
  }

  Value cylinder() {
    c = least(c, least(args[0], args[1]));
    return square(less(m(Op::Length, level()), args[0]), less(m(Op::Abs, part(p, 1)), args[1]));
  }

  /// How far `q` lies along the nearest of `sides` directions. The first is `turn` steps from +Y.
  Value alongNearest(const Value& q, const Value& sides, double turn) const {
    const Value step = over(2 * std::numbers::pi, sides),
                angle = m(Op::Atan2, plus(part(q, 0), 1e-20), part(q, 1));
    const Value off = less(m(Op::Mod, plus(angle, times(step, 0.5 - turn)), step), times(step, 0.5));
    return times(m(Op::Length, q), m(Op::Cos, off));
  }

  Value corners(const Value& q) {
    const Value sine = m(Op::Sin, over(std::numbers::pi, args[0]));
    c = least(c, times(args[1], sine));
    return plus(less(alongNearest(q, args[0], 0), args[1]), times(c, sine));
  }

  Value prism() {
    c = least(c, args[2]);
    const Value upright = corners(level()),
                side = less(alongNearest(level(), args[0], 0.5),
                            times(args[1], m(Op::Cos, over(std::numbers::pi, args[0]))));
    return most(upright, square(side, less(m(Op::Abs, part(p, 1)), args[2])));
  }

  /// The slanted side's distance at that radius, and its normal's rise.
  std::pair<Value, Value> slant(const Value& radius, const Value& top) const {
    const Value height = times(args[1], 2.0), taper = less(args[0], top),
                length = m(Op::Sqrt, plus(times(height, height), times(taper, taper)));
    const Value rise = over(taper, length);
    return {plus(times(less(radius, args[0]), over(height, length)), times(plus(part(p, 1), args[1]), rise)),
            rise};
  }

  Value rims(const Value& radius, const Value& top) {
    c = least(c, args[1]);
    const auto [side, rise] = slant(radius, top);
    return most(plane(side, less(m(Op::Negate, part(p, 1)), args[1]), m(Op::Negate, rise), least(c, args[0])),
                plane(side, less(part(p, 1), args[1]), rise, least(c, top)));
  }

  Value pyramid() {
    const Value x = m(Op::Abs, part(p, 0)), z = m(Op::Abs, part(p, 2)), base = rims(most(x, z), 0.0);
    const auto [side, rise] = slant(x, 0.0);
    return most(base, plane(side, slant(z, 0.0).first, times(rise, rise), least(c, args[0])));
  }

  /// With corners 1 from the origin, the edges' middles lie `middle` along `ways`, and the faces `face`.
  Value regular(const Value& q, std::initializer_list<Vec3> ways, double middle, double face) {
    const double sine = std::sqrt(1 - face * face / (middle * middle));
    c = least(c, times(args[0], middle * sine));
    Value farthest;
    for (const Vec3 way : ways) {
      const Value own = m(Op::Abs, m(Op::Dot, q, Numbers{{glm::normalize(way), 0}, 3}));
      farthest = farthest.isSet() ? most(farthest, own) : own;
    }
    return plus(less(farthest, times(args[0], middle)), times(c, sine));
  }

  Value icosahedral(double middle) {
    constexpr double g = std::numbers::phi;
    return regular(m(Op::Abs, p),
                   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, g, g - 1}, {g, g - 1, 1}, {g - 1, 1, g}}, middle,
                   0.794654472291766);
  }
};

const std::map<std::string_view, Value (*)(Chamfering&)>& chamferRecipes() {
  using std::numbers::inv_sqrt3, std::numbers::sqrt2, std::numbers::sqrt3;
  static const std::map<std::string_view, Value (*)(Chamfering&)> all{
      {"box", [](Chamfering& s) { return s.box(); }},
      {"rect", [](Chamfering& s) { return s.box(); }},
      {"box_frame", [](Chamfering& s) { return s.frame(); }},
      {"cylinder", [](Chamfering& s) { return s.cylinder(); }},
      {"cone", [](Chamfering& s) { return s.rims(s.m(Op::Length, s.level()), s.args[2]); }},
      {"pyramid", [](Chamfering& s) { return s.pyramid(); }},
      {"prism", [](Chamfering& s) { return s.prism(); }},
      {"ngon", [](Chamfering& s) { return s.corners(s.p); }},
      {"tetrahedron",
       [](Chamfering& s) {
         return s.regular(s.p, {{0, sqrt2, 2}, {sqrt3, sqrt2, -1}, {-sqrt3, sqrt2, -1}}, inv_sqrt3, 1.0 / 3);
       }},
      {"octahedron",
       [](Chamfering& s) {
         return s.regular(s.m(Op::Abs, s.p), {{1, 1, 0}, {0, 1, 1}, {1, 0, 1}}, halfRoot, inv_sqrt3);
       }},
      {"dodecahedron", [](Chamfering& s) { return s.icosahedral(0.934172358962716); }},
      {"icosahedron", [](Chamfering& s) { return s.icosahedral(0.85065080835204); }}};
  return all;
}

} // namespace

bool takesChamfer(const Primitive& primitive) { return chamferRecipes().contains(primitive.name); }

ShapeId chamfered(Call& call, ShapeId sharp, const Value& width) {
  Context& context = call.context;
  const Shape& solid = context.graph[sharp];
  Chamfering chamfering{call.maths, {}, width, call.point(solid.dimensions)};
  for (const ExprId arg : solid.args) chamfering.args.push_back(context.fromExpr(arg));
  const ExprId planes = context.toExpr(chamferRecipes().at(solid.name())(chamfering), call.span);
  const ShapeId cut = context.add(
      {.op = &ops::field, .args = {planes, context.graph.constant(1.0)}, .dimensions = solid.dimensions},
      call.span);
  return context.add({.op = &ops::intersect, .children = {sharp, cut}}, call.span);
}

bool wantsChamfer(const Arg& chamfer, const Arg& round) {
  const auto isGiven = [](const Arg& arg) {
    return arg && !arg.call.context.graph.isConstant(arg.notNegative().number(), 0);
  };
  if (isGiven(chamfer) && isGiven(round))
    throw CompileError(chamfer.span, "give `round` or `chamfer`, not both",
                       "`offset` rounds the edges of a chamfer");
  return isGiven(chamfer);
}

} // namespace sdfc
