// FieldEvaluator's fields at many points. Each shape is visited once, and its arguments are worked out once.
#include "compiler/cpu/field.hpp"

namespace sdfc {

std::vector<double> FieldEvaluator::fields(ShapeId id, std::span<const Vec3> points) {
  std::vector<double> results(points.size());
  if (!points.empty()) fillFields(id, points, Vec3(0), results);
  return results;
}

void FieldEvaluator::fillFields(ShapeId id, std::span<const Vec3> points, Vec3 shift,
                                std::span<double> results) {
  const Shape& shape = graph[id];
  if (isPaint(shape.kind)) return fillFields(shape.child(), points, shift, results);
  if (shape.kind == ShapeKind::Translate)
    return fillFields(shape.child(), points, shift + vector(shape, 0), results);
  if (shape.kind == ShapeKind::Primitive) {
    results[0] = ofPrimitive(shape, points[0] - shift);
    for (std::size_t i = 1; i < points.size(); ++i)
      results[i] = shape.primitive->evaluate(points[i] - shift, arguments);
  } else if (isCombination(shape.kind)) {
    // Beyond this gap, a blend is the plain minimum.
    const bool isEndless = shape.blend == Blend::Exp || shape.blend == Blend::Root;
    const double width = !isBlend(shape.kind)                        ? 0
                         : isEndless || shape.blend == Blend::Stairs ? infinity
                                                                     : number(shape, 0);
    const double flipA = isUnion(shape.kind) ? 1 : -1, flipB = isCut(shape.kind) ? 1 : flipA;
    fillFields(shape.child(), points, shift, results);
    std::vector<double> others(points.size());
    for (const ShapeId operand : std::span(shape.children).subspan(1)) {
      fillFields(operand, points, shift, others);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double a = flipA * results[i], b = flipB * others[i];
        results[i] =
            std::abs(a - b) >= width ? flipA * std::min(a, b) : combine(shape, results[i], others[i]);
      }
    }
  } else if (shape.children.size() != 1 || shape.kind == ShapeKind::Repeat ||
             shape.kind == ShapeKind::RepeatRadial) {
    for (std::size_t i = 0; i < points.size(); ++i) results[i] = field(id, points[i] - shift);
  } else {
    std::vector<Vec3> inner(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) inner[i] = operandPoint(shape, points[i] - shift);
    fillFields(shape.child(), inner, Vec3(0), results);
    for (std::size_t i = 0; i < points.size(); ++i)
      results[i] = fromOperand(shape, points[i] - shift, results[i]);
  }
}

} // namespace sdfc
