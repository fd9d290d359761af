#include "compiler/analysis/slopes.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/gradient.hpp"

namespace sdfc {
namespace {

/// Guesses where nothing is proven: a margin over the provable part, and a limit that keeps the march moving.
constexpr double caution = 2, leastGuess = 2, mostGuess = 24, blindGuess = 6;

constexpr double searchedSlope = 8;
constexpr int searchSplits = 3000;

} // namespace

Slope Slope::joined(const Slope& other, double (*join)(double, double)) const {
  const Slope& blamed = unproven ? *this : other;
  return {join(value, other.value), join(guess, other.guess), blamed.unproven, blamed.culprit, steepest};
}

Slope Slope::stretched(double factor, ShapeId by) const {
  const Slope stretch = factor < infinity ? Slope{factor, factor} : Slope{factor, blindGuess, by};
  return joined(stretch, [](double a, double b) { return a * b; });
}

Slopes::Traits Slopes::traits(ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.primitive) return {.steep = shape.primitive->slope > 1};
  if (const auto found = knownTraits.find(id); found != knownTraits.end()) return found->second;
  Traits all{.steep = shape.op->effect == Operator::Effect::Steepens};
  for (const ShapeId child : shape.children) {
    const Traits operand = traits(child);
    all.steep |= operand.steep;
    all.flattening = std::max(all.flattening, operand.flattening);
  }
  if (const auto uneven = shape.op->unevenScale(graph, shape)) {
    const Box scale = bounds.ranges.of(*uneven).box();
    all.flattening *=
        std::fmax(maxOf(scale.reach()) / minOf(glm::max(glm::max(scale.low, -scale.high), 0.0)), 1);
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
  FormulaSlope found = formulaSlope(graph, bounds.ranges, shape.args[0], points, noise);
  // A polynomial is far steeper in the corners of its box than near its surface.
  if (shape.is(ops::field) && !found.culprit && found.slope > searchedSlope && level < infinity &&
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
      slope = slope.joined(operand, [](double a, double b) { return std::max(a, b); });
    }
  }

  const double before = slope.guess;
  slope = shape.op->slope({*this, id, level, domain, innerLevel, inner}, slope);
  if (slope.guess > before * before) slope.steepest = id;
  return known[key] = slope;
}

OuterSlope Slopes::outsideSteepParts(ShapeId id, double level, double surfaceLevel) {
  const Shape& shape = graph[id];
  if (!mayBeSteep(id)) return {};
  const bool keepsSlope = shape.op->effect != Operator::Effect::Steepens && !shape.children.empty() &&
                          shape.op->dimensions == 0 && !isRepeat(shape);
  if (!keepsSlope) {
    const Box box = bounds.of(id, surfaceLevel);
    return box.finite() ? OuterSlope{1, box} : OuterSlope{of(id, level).guess, {}};
  }
  OuterSlope all;
  const double innerSurface = bounds.operandLevel(id, surfaceLevel);
  const double innerLevel = bounds.operandLevel(id, level);
  for (const ShapeId child : shape.children) {
    const OuterSlope operand = outsideSteepParts(child, innerLevel, innerSurface);
    all.value = std::max(all.value, operand.value);
    all.steepParts = hull(all.steepParts, bounds.outward(shape, operand.steepParts));
  }
  return all;
}

} // namespace sdfc
