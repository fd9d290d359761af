// The solid of one operand, with the paint of the other.
#include "compiler/operators/record.hpp"

namespace sdfc {
namespace {

const struct Dressed final : InPlace {
  Dressed() : InPlace({"dressed", Effect::Reshapes}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  double field(Values values, Vec3 p) const override { return values.cpu.field(values.shape.child(), p); }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    return {field(values, p), values.cpu.paint(values.shape.children[1], p, normal, base).material};
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    return ranges.operandField(region);
  }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double) const override { return infinity; }
  Slope slope(const SlopeCase& where, const Slope&) const override {
    return where.slopes.of(where.slopes.graph[where.id].child(), where.level, where.points);
  }
  double cost(const Shape&) const override { return 0; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    if (!scope.base) return writer.value(*node.children[0], scope);
    scope.namePoint();
    Term look = scope.holdValue(writer.value(*node.children[1], scope));
    scope.body->assign(scope.distanceOf(look), writer.value(*node.children[0], scope.unpainted()));
    return look;
  }
} dressedRecord;

} // namespace

const Operator& ops::dressed = dressedRecord;

} // namespace sdfc
