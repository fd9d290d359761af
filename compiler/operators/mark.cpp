// Changes nothing, and tells an evaluator's watcher where it is read.
#include "compiler/operators/record.hpp"

namespace sdfc {
namespace {

const struct Mark final : NoSteeper<InPlace> {
  Mark()
      : NoSteeper({.name = "mark",
                   .effect = Effect::Keeps,
                   .arguments = {{"number", Role::Structure}},
                   .keepsGrowth = true}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  double field(Values values, Vec3 p) const override {
    if (values.cpu.watcher) values.cpu.watcher(values.shape, p, std::nullopt);
    const double d = values.cpu.field(values.shape.child(), p);
    if (values.cpu.watcher) values.cpu.watcher(values.shape, p, d);
    return d;
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    return values.cpu.paint(values.shape.child(), p, normal, base);
  }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double level) const override { return level; }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    return ranges.operandField(region);
  }
  std::optional<Affine> affine(Ranges) const override { return Affine(); }
  double cost(const Shape&) const override { return 0; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    return writer.operand(node, scope);
  }
} markRecord;

} // namespace

const Operator& ops::mark = markRecord;

} // namespace sdfc
