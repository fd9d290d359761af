#include "compiler/analysis/slopes.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/gradient.hpp"

namespace sdfc {
namespace {

/// Guesses where nothing is proven: a margin over the provable part, and a limit that keeps the march moving.
constexpr double caution = 2, leastGuess = 2, mostGuess = 24, blindGuess = 6;

constexpr double searchedSlope = 8;
constexpr int searchSplits = 3000;

void keepBlame(Slope& kept, const Slope& other) {
  if (kept.unproven) return;
  kept.unproven = other.unproven;
  kept.culprit = other.culprit;
}

} // namespace

Slopes::Traits Slopes::traits(ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.primitive) return {.steep = shape.primitive->slope > 1};
  if (const auto found = knownTraits.find(id); found != knownTraits.end()) return found->second;
  Traits all{.steep = shape.kind == ShapeKind::Field ||
                      (shape.kind >= ShapeKind::Twist && shape.kind <= ShapeKind::Warp)};
  for (const ShapeId child : shape.children) {
    const Traits operand = traits(child);
    all.steep |= operand.steep;
    all.flattening = std::max(all.flattening, operand.flattening);
  }
  if (shape.kind == ShapeKind::Scale && graph[shape.args[0]].width > 1) {
    const Range scale = bounds.ranges.of(shape.args[0]);
    const double least =
        std::min({scale[0].leastMagnitude(), scale[1].leastMagnitude(), scale[2].leastMagnitude()});
    all.flattening *= std::fmax(maxOf(scale.box().reach()) / least, 1);
  }
  return knownTraits[id] = all;
}

Slope Slopes::ofFormula(ShapeId id, const Box& points, double level) {
  const Shape& shape = graph[id];
  if (shape.args.size() > 1) {
    const double given = bounds.ranges.of(shape.args[1])[0].magnitude();
    if (given < infinity) return {.value = given, .guess = given};
    return {.value = given, .guess = blindGuess, .unproven = id};
  }
  FormulaSlope found = formulaSlope(graph, bounds.ranges, shape.args[0], points);
  // A polynomial is far steeper in the corners of its box than near its surface.
  if (shape.kind == ShapeKind::Field && !found.culprit && found.slope > searchedSlope && level < infinity &&
      searchesLeft > 0) {
    --searchesLeft;
    found.slope =
        std::min(found.slope, slopeBelow(graph, bounds.ranges, shape.args[0], points, level, searchSplits));
  }
  if (!found.culprit) return {.value = found.slope, .guess = found.slope};
  const double estimate =
      found.slope == infinity && found.finiteSlope == 0 ? blindGuess : caution * found.finiteSlope;
  const double guess =
      std::max(leastGuess, found.slope < infinity ? estimate : std::min(estimate, mostGuess));
  return {.value = infinity, .guess = guess, .unproven = id, .culprit = found.culprit};
}

/// How much a twist or a bend can pull two points apart.
double Slopes::stretch(const Shape& shape, const Box& points) {
  // Both keep a point's distance from the axis, so the operand's side may know it better.
  const auto radius = [&](const Box& box) {
    const Vec3 reach = box.reach();
    return std::hypot(reach.x, shape.kind == ShapeKind::Twist ? reach.z : reach.y);
  };
  const double shear = times(bounds.ranges.of(shape.args[0])[0].magnitude(), radius(points));
  return shape.kind == ShapeKind::Twist ? shear / 2 + std::sqrt(1 + shear * shear / 4) : 1 + shear;
}

Slope Slopes::of(ShapeId id, double level, const Box& points) {
  const Shape& shape = graph[id];
  if (!mayBeSteep(id)) return {};
  if (shape.primitive)
    return {.value = shape.primitive->slope, .guess = shape.primitive->slope, .steepest = id};
  const Box domain = overlap(points, bounds.of(id, level));
  if (domain.empty()) return {};
  const std::tuple key{id, bounds.ranges.context(shape.reads),
                       std::array{level, domain.low.x, domain.low.y, domain.low.z, domain.high.x,
                                  domain.high.y, domain.high.z}};
  if (const auto found = known.find(key); found != known.end()) return found->second;

  Slope slope;
  const double innerLevel = bounds.operandLevel(id, level);
  const Box inner = bounds.inward(shape, domain);
  {
    const ExprRanges::CellScope cells(bounds.ranges, shape);
    for (const ShapeId child : shape.children) {
      const Slope operand = of(child, innerLevel, inner);
      if (operand.guess > slope.guess) slope.steepest = operand.steepest;
      slope.value = std::max(slope.value, operand.value);
      slope.guess = std::max(slope.guess, operand.guess);
      keepBlame(slope, operand);
    }
  }

  const double before = slope.guess;
  if (shape.kind == ShapeKind::Twist || shape.kind == ShapeKind::Bend) {
    const Box operandPoints = overlap(inner, bounds.of(shape.child(), innerLevel));
    const double factor =
        operandPoints.empty() ? 1 : std::min(stretch(shape, domain), stretch(shape, operandPoints));
    slope.value *= factor;
    slope.guess *= factor < infinity ? factor : blindGuess;
    if (factor == infinity) keepBlame(slope, {.unproven = id});
  } else if (shape.kind == ShapeKind::Field || shape.kind == ShapeKind::Displace ||
             shape.kind == ShapeKind::Warp) {
    const Slope own = ofFormula(id, domain, level);
    const auto combined = [&](double operand, double formula) {
      if (shape.kind == ShapeKind::Field) return std::max(formula, 1.0);
      return shape.kind == ShapeKind::Warp ? operand * (1 + formula) : operand + formula;
    };
    slope.value = combined(slope.value, own.value);
    slope.guess = combined(slope.guess, own.guess);
    keepBlame(slope, own);
  }
  if (slope.guess > before * before) slope.steepest = id;
  return known[key] = slope;
}

CalmSlope Slopes::calm(ShapeId id, double level, double surfaceLevel) {
  const Shape& shape = graph[id];
  if (!mayBeSteep(id)) return {};
  const bool keepsSlope = isUnion(shape.kind) || isCut(shape.kind) || isPaint(shape.kind) ||
                          isRigid(shape.kind) || shape.kind == ShapeKind::Scale ||
                          shape.kind == ShapeKind::Offset || shape.kind == ShapeKind::Shell;
  if (!keepsSlope) {
    const Box box = bounds.of(id, surfaceLevel);
    return box.finite() ? CalmSlope{1, box} : CalmSlope{of(id, level).guess, {}};
  }
  CalmSlope all;
  const double innerSurface = bounds.operandLevel(id, surfaceLevel);
  const double innerLevel = bounds.operandLevel(id, level);
  for (const ShapeId child : shape.children) {
    const CalmSlope operand = calm(child, innerLevel, innerSurface);
    all.value = std::max(all.value, operand.value);
    all.steepParts = hull(all.steepParts, bounds.outward(shape, operand.steepParts));
  }
  return all;
}

} // namespace sdfc
