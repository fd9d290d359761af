// FieldEvaluator's materials.
#include "compiler/cpu/field.hpp"

#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

MaterialValue mixed(MaterialValue a, const MaterialValue& b, double t) {
  for (int i = 0; i < channelCount; ++i) a[i] = glm::mix(a[i], b[i], t);
  return a;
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

} // namespace

MaterialValue FieldEvaluator::material(ShapeId id, Vec3 p, Vec3 normal) {
  MaterialValue base;
  for (int i = 0; i < channelCount; ++i) base[i] = defaultMaterial[i].value;
  return paint(id, p, normal, base).material;
}

FieldEvaluator::Painted FieldEvaluator::paint(ShapeId id, Vec3 p, Vec3 normal, const MaterialValue& base) {
  const Shape& shape = graph[id];
  if (!shape.painted) return {field(id, p), base};
  if (isCombination(shape.kind)) return paintOperands(shape, p, normal, base);
  switch (shape.kind) {
  case ShapeKind::Paint:
  case ShapeKind::Repaint: {
    MaterialValue own;
    for (int i = 0; i < channelCount; ++i) own[i] = value.at(shape.args[i], p, normal);
    return shape.kind == ShapeKind::Paint ? paint(shape.child(), p, normal, own)
                                          : Painted{field(shape.child(), p), own};
  }
  case ShapeKind::Choice: return paint(shape.children[number(shape, 0) != 0 ? 0 : 1], p, normal, base);
  case ShapeKind::Morph: {
    const Painted a = paint(shape.children[0], p, normal, base),
                  b = paint(shape.children[1], p, normal, base);
    return {morph(shape, a.field, b.field),
            mixed(a.material, b.material, std::clamp(number(shape, 0), 0.0, 1.0))};
  }
  case ShapeKind::Repeat:
  case ShapeKind::RepeatRadial: {
    const Copy copy = nearestCopy(shape, p);
    if (shape.kind == ShapeKind::RepeatRadial) normal = turned(radialTurn(shape, copy.cell.x), normal);
    const ExprRanges::CellScope cells(bounds.ranges, shape);
    const Vec3 outer = shape.level < 0 ? copy.cell : value.setCell(shape.level, copy.cell);
    const Painted painted = paint(shape.child(), copy.point, normal, base);
    if (shape.level >= 0) value.setCell(shape.level, outer);
    return painted;
  }
  default: {
    const Painted operand =
        paint(shape.child(), operandPoint(shape, p), operandNormal(shape, p, normal), base);
    return {fromOperand(shape, p, operand.field), operand.material};
  }
  }
}

FieldEvaluator::Painted FieldEvaluator::paintOperands(const Shape& shape, Vec3 p, Vec3 normal,
                                                      const MaterialValue& base) {
  const double k = isBlend(shape.kind) ? number(shape, 0) : 0;
  Painted all = paint(shape.child(), p, normal, base);
  const MaterialValue unpainted = isCut(shape.kind) ? all.material : base;
  for (const ShapeId operand : std::span(shape.children).subspan(1)) {
    const Painted next = paint(operand, p, normal, unpainted);
    const double a = isUnion(shape.kind) ? all.field : -all.field;
    const double b = isUnion(shape.kind) || isCut(shape.kind) ? next.field : -next.field;
    all = {combine(shape, all.field, next.field),
           mixed(all.material, next.material, blendShare(shape.blend, a, b, k))};
  }
  return all;
}

} // namespace sdfc
