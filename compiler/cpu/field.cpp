#include "compiler/cpu/field.hpp"

namespace sdfc {

double FieldEvaluator::field(ShapeId id, Vec3 p) {
  const Shape& shape = graph[id];
  return shape.op->field({*this, shape}, p);
}

std::vector<double> FieldEvaluator::fields(ShapeId id, std::span<const Vec3> points) {
  std::vector<double> results(points.size());
  if (!points.empty()) fields(id, points, Vec3(0), results);
  return results;
}

void FieldEvaluator::fields(ShapeId id, std::span<const Vec3> points, Vec3 shift, std::span<double> results) {
  const Shape& shape = graph[id];
  shape.op->fields({*this, shape}, points, shift, results);
}

MaterialValue FieldEvaluator::material(ShapeId id, Vec3 p, Vec3 normal) {
  MaterialValue base;
  for (int i = 0; i < channelCount; ++i) base[i] = defaultMaterial[i].value;
  return paint(id, p, normal, base).material;
}

Painted FieldEvaluator::paint(ShapeId id, Vec3 p, Vec3 normal, const MaterialValue& base) {
  const Shape& shape = graph[id];
  return shape.painted ? shape.op->paint({*this, shape}, p, normal, base) : Painted{field(id, p), base};
}

} // namespace sdfc
