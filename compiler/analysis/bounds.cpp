#include "compiler/analysis/bounds.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

Range fixed(Vec3 v) { return Range(Box{v, v}); }

double leastFactor(const Range& scale) {
  return std::min({scale[0].leastMagnitude(), scale[1].leastMagnitude(), scale[2].leastMagnitude()});
}

/// The least x, to a few digits, from which on `holds`, or infinity. What holds for one x holds for all
/// above.
template <class Test>
double threshold(const Test& holds) {
  // Searching on a stretched scale finds tiny and huge shapes alike.
  const auto place = [](double u) { return 1e-6 * std::sinh(u); };
  double low = -32, high = 32;
  if (!holds(place(high))) return infinity;
  for (int i = 0; i < 14; ++i) {
    const double middle = (low + high) / 2;
    (holds(place(middle)) ? high : low) = middle;
  }
  return place(high);
}

} // namespace

Box Bounds::of(ShapeId id, double level) {
  const Shape& shape = graph[id];
  level = std::max(level, 0.0);
  if (shape.kind == ShapeKind::Empty) return {};
  // Short chains are quicker to work out again than to look up.
  const bool isKept = shape.nodes > 4 || shape.primitives == 0 || shape.kind == ShapeKind::Field;
  const Key key{id, level, ranges.context(shape.reads)};
  if (const auto found = isKept ? known.find(key) : known.end(); found != known.end()) return found->second;
  Box box = level < infinity ? compute(shape, level) : Box::everything();
  if (shape.dimensions == 2) box = flatBox(box);
  if (isKept) known.emplace(key, box);
  return box;
}

Box Bounds::compute(const Shape& shape, double level) {
  switch (shape.kind) {
  case ShapeKind::Primitive: {
    std::vector<ArgumentRange> args;
    args.reserve(shape.args.size());
    for (const ExprId arg : shape.args) args.push_back(ranges.of(arg).ends());
    return shape.primitive->bounds(args, level);
  }
  case ShapeKind::Field: return ofFormula(shape.args[0], level);
  case ShapeKind::Union:
  case ShapeKind::Morph:
  case ShapeKind::Choice: return ofOperands(shape, level);
  case ShapeKind::SmoothUnion: return ofOperands(shape, level + blendDepth(shape));
  case ShapeKind::Intersect:
  case ShapeKind::SmoothIntersect: {
    Box common = Box::everything();
    for (const ShapeId child : shape.children) common = overlap(common, of(child, level));
    return common;
  }
  case ShapeKind::Scale: return ofScale(shape, level);
  case ShapeKind::Offset:
  case ShapeKind::Displace: return of(shape.child(), level + number(shape, 0).high);
  case ShapeKind::Shell: return of(shape.child(), level + number(shape, 0).high / 2);
  case ShapeKind::Extrude:
    return of(shape.child(), level).grown({0, 0, std::max(number(shape, 0).high, 0.0) + level});
  default: {
    Box inner;
    {
      const ExprRanges::CellScope cells(ranges, shape);
      inner = of(shape.child(), level);
    }
    return outward(shape, inner);
  }
  }
}

Box Bounds::ofOperands(const Shape& shape, double level) {
  Box all;
  for (const ShapeId child : shape.children) all = hull(all, of(child, level));
  return all;
}

Box Bounds::ofScale(const Shape& shape, double level) {
  const Range scale = ranges.of(shape.args[0]);
  const double least = leastFactor(scale);
  if (level == 0) return outward(shape, of(shape.child(), 0));
  if (scale.width > 1 || scale.single()) return outward(shape, of(shape.child(), level / least));
  // A shape that shrinks evenly is asked at a higher level, and that margin shrinks with it.
  const double most = scale[0].magnitude(), small = std::max(least, most * 1e-6);
  if (most == infinity) return Box::everything();
  const Interval tiny{std::clamp(scale[0].low, -small, small), std::clamp(scale[0].high, -small, small)};
  return hull(outward(shape, of(shape.child(), level / most)),
              scaledBox(of(shape.child(), level / small), Range(tiny)));
}

Box Bounds::ofFormula(ExprId formula, double level) {
  Box box = Box::everything();
  for (int side = 0; side < 12 && !box.empty(); ++side) {
    const int axis = side % 3;
    const bool isHigh = side % 6 < 3;
    const double edge = threshold([&](double x) {
      Box beyond = box;
      (isHigh ? beyond.low : beyond.high)[axis] = isHigh ? x : -x;
      return beyond.empty() || ranges.of(formula, beyond)[0].low > level;
    });
    if (isHigh)
      box.high[axis] = std::min(box.high[axis], edge);
    else
      box.low[axis] = std::max(box.low[axis], -edge);
  }
  return box.empty() ? Box{} : box;
}

double Bounds::blendDepth(const Shape& blend) {
  const double k = number(blend, 0).high;
  if (k <= 0 || k == infinity) return std::max(k, 0.0);
  if (blend.blend == Blend::Stairs) return k;
  // Each formula rises with its operands, so equal operands are the worst case.
  double lowest = 0;
  for (std::size_t i = 1; i < blend.children.size(); ++i) lowest = smoothMin(blend.blend, lowest, 0, k, 1);
  return -lowest;
}

double Bounds::blendWidth(const Shape& blend) {
  const double widths = blend.blend == Blend::Exp ? 12 : blend.blend == Blend::Root ? 256 : 1;
  return widths * std::max(number(blend, 0).high, 0.0);
}

double Bounds::operandLevel(ShapeId id, double level) {
  const Shape& shape = graph[id];
  if (isBlend(shape.kind)) return level + blendDepth(shape) + blendWidth(shape);
  switch (shape.kind) {
  case ShapeKind::Morph: return infinity;
  case ShapeKind::Scale: return level > 0 ? level / leastFactor(ranges.of(shape.args[0])) : 0;
  case ShapeKind::Offset:
  case ShapeKind::Displace: return level + number(shape, 0).magnitude();
  case ShapeKind::Shell: return level + number(shape, 0).magnitude() / 2;
  case ShapeKind::Extrude: return level + number(shape, 1).magnitude();
  default: return level;
  }
}

Box Bounds::copyOffsets(const Shape& repeat) {
  const Range spacing = ranges.of(repeat.args[0]), counts = ranges.of(repeat.args[1]);
  Vec3 half;
  for (int i = 0; i < 3; ++i)
    half[i] = times(spacing[i].magnitude(), std::max(std::floor(counts[i].high) - 1, 0.0) / 2);
  return Box::around(half);
}

Box Bounds::outward(const Shape& shape, const Box& inner) {
  if (inner.empty()) return inner;
  const auto arg = [&](int n) { return ranges.of(shape.args[n]); };
  switch (shape.kind) {
  case ShapeKind::Translate: return shiftedBox(inner, arg(0).box());
  case ShapeKind::Rotate: return sweptBox(inner, arg(0), arg(1)[0]);
  case ShapeKind::Turn: return turnedBox(inner, arg(0));
  case ShapeKind::Scale: return scaledBox(inner, arg(0));
  case ShapeKind::Flip: return reflectedBox(inner, arg(0));
  case ShapeKind::Symmetry: return hull(inner, reflectedBox(inner, arg(0)));
  case ShapeKind::Elongate: return inner.grown(arg(0).box().reach());
  case ShapeKind::Twist: return sweptBox(inner, fixed(unitAxis(1)), arg(0)[0] * Range(inner)[1]);
  case ShapeKind::Bend: {
    // The turn depends on the outer x, so each round narrows the next.
    Box outer = Box::everything();
    for (int round = 0; round < 3; ++round)
      outer = overlap(outer, sweptBox(inner, fixed(unitAxis(2)), arg(0)[0] * Range(outer)[0]));
    return outer;
  }
  case ShapeKind::Warp: return shiftedBox(inner, negatedBox(arg(0).box()));
  case ShapeKind::Repeat: return shiftedBox(inner, copyOffsets(shape));
  case ShapeKind::RepeatRadial: return sweptBox(inner, fixed(radialAxis(shape.dimensions)), Interval::all());
  case ShapeKind::Revolve: {
    const double radius = inner.high.x + arg(0)[0].high;
    return radius < 0 ? Box{} : Box{{-radius, inner.low.y, -radius}, {radius, inner.high.y, radius}};
  }
  default: return inner;
  }
}

Box Bounds::inward(const Shape& shape, const Box& outer) {
  if (outer.empty()) return outer;
  const auto arg = [&](int n) { return ranges.of(shape.args[n]); };
  switch (shape.kind) {
  case ShapeKind::Translate: return shiftedBox(outer, negatedBox(arg(0).box()));
  case ShapeKind::Rotate: return sweptBox(outer, arg(0), -arg(1)[0]);
  case ShapeKind::Turn: {
    Range inverse = arg(0);
    inverse.parts[3] = -inverse.parts[3];
    return turnedBox(outer, inverse);
  }
  case ShapeKind::Scale: {
    Range inverse = arg(0);
    for (Interval& factor : inverse.parts) factor = Interval::at(1) / factor;
    return scaledBox(outer, inverse);
  }
  case ShapeKind::Elongate: return hull(outer, Box::around(Vec3(0)));
  case ShapeKind::Twist: return sweptBox(outer, fixed(unitAxis(1)), -arg(0)[0] * Range(outer)[1]);
  case ShapeKind::Bend: return sweptBox(outer, fixed(unitAxis(2)), -arg(0)[0] * Range(outer)[0]);
  case ShapeKind::Warp: return shiftedBox(outer, ranges.of(shape.args[0], outer).box());
  case ShapeKind::Extrude: return flatBox(outer);
  case ShapeKind::Revolve: {
    const Interval x = Interval{0, std::hypot(outer.reach().x, outer.reach().z)} - arg(0)[0];
    return {{x.low, outer.low.y, 0}, {x.high, outer.high.y, 0}};
  }
  // The rest are their own inverses.
  default: return outward(shape, outer);
  }
}

} // namespace sdfc
