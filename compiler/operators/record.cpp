#include "compiler/operators/record.hpp"

namespace sdfc {

std::vector<Builtin> builtinsOf(std::initializer_list<const Operator*> records) {
  std::vector<Builtin> all;
  for (const Operator* record : records)
    for (Builtin& builtin : record->builtins()) all.push_back(std::move(builtin));
  return all;
}

void Operator::fields(Values values, std::span<const Vec3> points, Vec3 shift,
                      std::span<double> results) const {
  for (std::size_t i = 0; i < points.size(); ++i) results[i] = field(values, points[i] - shift);
}

ShapeId Operator::simplified(Graph&, ShapeId id) const { return id; }
bool Operator::keepsDistances(Slopes&, ShapeId) const { return effect == Effect::Keeps; }
double Operator::radius(Ranges, int, double) const { return infinity; }
Interval Operator::range(Ranges, const OrientedBox&) const { return Interval::all(); }
std::optional<Affine> Operator::affine(Ranges) const { return std::nullopt; }
std::optional<ExprId> Operator::unevenScale(const Graph&, const Shape&) const { return std::nullopt; }
Operator::Argument Operator::argument(const Shape&, std::size_t index) const { return arguments.at(index); }

double Modifier::field(Values values, Vec3 p) const {
  return fieldAt(values, p, values.cpu.field(values.shape.child(), pointAt(values, p)));
}

void Modifier::fields(Values values, std::span<const Vec3> points, Vec3 shift,
                      std::span<double> results) const {
  std::vector<Vec3> inner(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) inner[i] = pointAt(values, points[i] - shift);
  values.cpu.fields(values.shape.child(), inner, Vec3(0), results);
  for (std::size_t i = 0; i < points.size(); ++i) results[i] = fieldAt(values, points[i] - shift, results[i]);
}

Interval Modifier::range(Ranges ranges, const OrientedBox& region) const {
  const std::optional<Affine> transform = affine(ranges);
  const Box points = region.bounds();
  const OrientedBox inner = transform ? region.before(transform->linear, ranges.offsetsOf(*transform))
                                      : innerRegion(ranges, region);
  return rangeAt(ranges, points, ranges.operandField(inner));
}

Painted Modifier::paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const {
  const Painted operand =
      values.cpu.paint(values.shape.child(), pointAt(values, p), normalAt(values, p, normal), base);
  return {fieldAt(values, p, operand.field), operand.material};
}

Term Modifier::write(ShapeWriter& writer, const PlanNode& node, Scope scope) const {
  const Terms terms{writer, *node.shape, scope, writer.arguments(*node.shape, scope)};
  Scope inner = scope;
  inner.point = writePoint(terms);
  if (scope.base && (node.shape->reads & reads::normal || writer.plan.look.flat)) {
    inner.normal = writeNormal(terms, scope.body->named("normal", scope.normal));
    inner.eye = writeEye(terms, scope.body->named("eye", scope.eye));
  }

  Term operand = scope.shortened(writer.operand(node, inner));
  if (!scope.base) return writeField(terms, operand);
  const Term unchanged = variable("float", "d");
  if (writeField(terms, unchanged) == unchanged) return operand;
  operand = scope.holdValue(operand);
  scope.body->assign(scope.distanceOf(operand), writeField(terms, scope.distanceOf(operand)));
  return operand;
}

ShapeId Modifier::operandIfZero(const Graph& graph, ShapeId id) {
  return graph.isConstant(graph[id].args[0], 0) ? graph[id].child() : id;
}

} // namespace sdfc
