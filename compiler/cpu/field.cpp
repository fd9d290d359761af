#include "compiler/cpu/field.hpp"

#include "compiler/scene/rotation.hpp"

#include <glm/vector_relational.hpp>

#include <numbers>

namespace sdfc {

Vec3 FieldEvaluator::vector(const Shape& shape, int arg) {
  const Vec4 v = value(shape.args[arg]);
  return graph[shape.args[arg]].width == 1 ? Vec3(v.x) : Vec3(v);
}

double FieldEvaluator::field(ShapeId id, Vec3 p) {
  const Shape& shape = graph[id];
  switch (shape.kind) {
  case ShapeKind::Empty: return infinity;
  case ShapeKind::Primitive: return ofPrimitive(shape, p);
  case ShapeKind::Field: return value.at(shape.args[0], p).x;
  case ShapeKind::Morph: return morph(shape, field(shape.children[0], p), field(shape.children[1], p));
  case ShapeKind::Choice: return field(shape.children[number(shape, 0) != 0 ? 0 : 1], p);
  case ShapeKind::Repeat:
  case ShapeKind::RepeatRadial: return nearestCopy(shape, p).field;
  default: break;
  }
  if (!isCombination(shape.kind)) return fromOperand(shape, p, field(shape.child(), operandPoint(shape, p)));
  double d = field(shape.child(), p);
  for (const ShapeId operand : std::span(shape.children).subspan(1)) d = combine(shape, d, field(operand, p));
  return d;
}

double FieldEvaluator::ofPrimitive(const Shape& shape, Vec3 p) {
  arguments.clear();
  for (const ExprId arg : shape.args) arguments.push_back(value(arg));
  return shape.primitive->evaluate(p, arguments);
}

double FieldEvaluator::combine(const Shape& shape, double a, double b) {
  const auto least = [&](double x, double y) {
    if (!isBlend(shape.kind) || std::isinf(x) || std::isinf(y)) return std::min(x, y);
    return smoothMin(shape.blend, x, y, number(shape, 0), number(shape, 1));
  };
  return isUnion(shape.kind) ? least(a, b) : -least(-a, isCut(shape.kind) ? b : -b);
}

double FieldEvaluator::morph(const Shape& shape, double a, double b) {
  const double t = std::clamp(number(shape, 0), 0.0, 1.0);
  return times(a, 1 - t) + times(b, t);
}

Vec3 FieldEvaluator::operandPoint(const Shape& shape, Vec3 p) {
  switch (shape.kind) {
  case ShapeKind::Translate: return p - vector(shape, 0);
  case ShapeKind::Scale: {
    const Vec3 scale = vector(shape, 0);
    return p / glm::mix(scale, Vec3(leastScale), glm::equal(scale, Vec3(0)));
  }
  case ShapeKind::Elongate: {
    const Vec3 size = glm::max(vector(shape, 0), 0.0);
    return p - glm::clamp(p, -size, size);
  }
  case ShapeKind::Warp: return p + Vec3(value.at(shape.args[0], p));
  case ShapeKind::Extrude: return {p.x, p.y, 0};
  case ShapeKind::Revolve: return {std::hypot(p.x, p.z) - number(shape, 0), p.y, 0};
  default: return operandNormal(shape, p, p);
  }
}

Vec3 FieldEvaluator::operandNormal(const Shape& shape, Vec3 p, Vec3 normal) {
  switch (shape.kind) {
  case ShapeKind::Rotate: return turned(turnAbout(vector(shape, 0), -number(shape, 1)), normal);
  case ShapeKind::Turn: return turned(inverseTurn(value(shape.args[0])), normal);
  case ShapeKind::Twist: return turned(turnAbout(unitAxis(1), -number(shape, 0) * p.y), normal);
  case ShapeKind::Bend: return turned(turnAbout(unitAxis(2), -number(shape, 0) * p.x), normal);
  case ShapeKind::Flip: return glm::reflect(normal, vector(shape, 0));
  case ShapeKind::Symmetry:
    return glm::dot(p, vector(shape, 0)) < 0 ? glm::reflect(normal, vector(shape, 0)) : normal;
  case ShapeKind::Scale: return glm::normalize(normal * vector(shape, 0));
  case ShapeKind::Revolve:
    return {(normal.x * p.x + normal.z * p.z) / std::max(std::hypot(p.x, p.z), 1e-30), normal.y, 0};
  default: return normal;
  }
}

double FieldEvaluator::fromOperand(const Shape& shape, Vec3 p, double d) {
  switch (shape.kind) {
  case ShapeKind::Scale: return d * std::max(minOf(glm::abs(vector(shape, 0))), leastScale);
  case ShapeKind::Offset: return d - number(shape, 0);
  case ShapeKind::Shell: return std::abs(d) - number(shape, 0) / 2;
  case ShapeKind::Displace: return d - value.at(shape.args[0], p).x;
  case ShapeKind::Extrude: {
    const double rounding = number(shape, 1);
    const Vec2 beyond = Vec2(d, std::abs(p.z) - number(shape, 0)) + rounding;
    return std::min(std::max(beyond.x, beyond.y), 0.0) + glm::length(glm::max(beyond, 0.0)) - rounding;
  }
  default: return d;
  }
}

void FieldEvaluator::tryCopy(const Shape& repeat, Vec3 cell, Vec3 point, Copy& nearest) {
  const Vec3 outer = repeat.level < 0 ? cell : value.setCell(repeat.level, cell);
  const double d = field(repeat.child(), point);
  if (repeat.level >= 0) value.setCell(repeat.level, outer);
  if (d < nearest.field) nearest = {cell, point, d};
}

Vec4 FieldEvaluator::radialTurn(const Shape& repeat, double copy) {
  const double count = std::max(std::floor(number(repeat, 0)), 1.0);
  return turnAbout(radialAxis(repeat.dimensions), -2 * std::numbers::pi * copy / count);
}

FieldEvaluator::Copy FieldEvaluator::nearestCopy(const Shape& repeat, Vec3 p) {
  const ExprRanges::CellScope cells(bounds.ranges, repeat);
  if (repeat.kind == ShapeKind::Repeat) return nearestInGrid(repeat, p);
  Copy nearest;
  const double count = std::max(std::floor(number(repeat, 0)), 1.0);
  for (std::int64_t i = 0; static_cast<double>(i) < count; ++i)
    tryCopy(repeat, {i, 0, 0}, turned(radialTurn(repeat, static_cast<double>(i)), p), nearest);
  return nearest;
}

FieldEvaluator::Copy FieldEvaluator::nearestInGrid(const Shape& repeat, Vec3 p) {
  // Far from an endless repeat, copies beyond this many cells differ from the nearest only in late digits.
  constexpr double widestSearch = 24;
  const Vec3 spacing = vector(repeat, 0), counts = glm::max(glm::floor(vector(repeat, 1)), 1.0);
  Vec3 first(0), lowest(0), highest(0);
  for (int i = 0; i < 3; ++i) {
    if (spacing[i] == 0) continue;
    const bool endless = counts[i] == infinity;
    first[i] = endless ? 0 : -(counts[i] - 1) / 2 * spacing[i];
    lowest[i] = endless ? -infinity : 0;
    highest[i] = counts[i] - 1;
  }
  // The copy whose own space has the point at `local`.
  const auto cellOf = [&](int i, double local) {
    return spacing[i] == 0 ? 0 : (p[i] - first[i] - local) / spacing[i];
  };

  Copy nearest;
  const Box solid = bounds.of(repeat.child());
  Vec3 home;
  for (int i = 0; i < 3; ++i)
    home[i] = std::round(cellOf(i, std::isfinite(solid.centre()[i]) ? solid.centre()[i] : 0));
  home = glm::clamp(home, lowest, highest);
  tryCopy(repeat, home, p - first - home * spacing, nearest);

  // A nearer copy has the point within its bounds at that level. Few distinct levels keep the memo small.
  const double level = std::max(nearest.field, maxOf(glm::abs(spacing)) / 16);
  const Box reach = bounds.of(repeat.child(), std::exp2(std::ceil(std::log2(level))));
  if (reach.empty()) return nearest;
  Vec3 from, to;
  for (int i = 0; i < 3; ++i) {
    const double a = cellOf(i, reach.low[i]), b = cellOf(i, reach.high[i]);
    const double own = spacing[i] == 0 ? 0 : (solid.high[i] - solid.low[i]) / std::abs(spacing[i]);
    const double search = widestSearch + (std::isfinite(own) ? own : times(counts[i] < infinity, counts[i]));
    from[i] = std::max({std::ceil(std::min(a, b)), lowest[i], std::floor(home[i] - search)});
    to[i] = std::min({std::floor(std::max(a, b)), highest[i], std::ceil(home[i] + search)});
  }
  const Vec3 extent = to - from;
  for (int z = 0; z <= extent.z; ++z)
    for (int y = 0; y <= extent.y; ++y)
      for (int x = 0; x <= extent.x; ++x)
        if (const Vec3 cell = from + Vec3(x, y, z); cell != home)
          tryCopy(repeat, cell, p - first - cell * spacing, nearest);
  return nearest;
}

} // namespace sdfc
