// The operators that grow, hollow or stretch a shape.
#include "compiler/modelling/offsets.hpp"
#include "compiler/operators/record.hpp"

namespace sdfc {
namespace {

const struct Offset final : NoSteeper<FieldMap> {
  Offset()
      : NoSteeper({.name = "offset",
                   .effect = Effect::Reshapes,
                   .arguments = {{"radius", Role::Size}},
                   .keepsGrowth = true}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"offset(shape, r)",
         "Grows a shape by `r`, which rounds its edges. A negative `r` shrinks it. Shrinking and then "
         "growing rounds the corners of a 2D shape, an extrusion or a primitive, and the reverse fills them.",
         "box(0.6).offset(0.2)", [this](Call& call) {
           const ShapeId shape = call[0].shape();
           return call.wrap(*this, readyForOffset(call, shape, call[1].number()), {call[1].number()});
         }}};
  }
  double fieldAt(Values values, Vec3, double d) const override { return d - values.number(0); }
  Interval rangeAt(Ranges ranges, const Box&, Interval d) const override { return d - ranges.number(0); }
  Term writeField(const Terms& terms, const Term& d) const override { return d - terms[0]; }
  Box bounds(Ranges ranges, double level) const override {
    return ranges.ofOperand(level + ranges.number(0).high);
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level + ranges.number(0).magnitude();
  }
  double cost(const Shape&) const override { return 3; }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    const Shape &shape = graph[id], &inner = graph[shape.child()];
    if (!inner.is(*this)) return operandIfZero(graph, id);
    return simplified(
        graph, graph.wrap(*this, inner.child(), {graph.apply(Op::Add, {inner.args[0], shape.args[0]})}));
  }
} offsetRecord;

const struct Shell final : NoSteeper<FieldMap> {
  Shell()
      : NoSteeper({.name = "shell",
                   .effect = Effect::Reshapes,
                   .arguments = {{"thickness", Role::Size}},
                   .hollows = true}) {}
  std::vector<Builtin> builtins() const override {
    return {{"shell(shape, thickness)",
             "A wall of this thickness, centred on the shape's surface. Solids that only touch keep the wall "
             "between them: let them overlap by more than the wall.",
             "sphere(1).shell(0.1) & plane()", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               return call.wrap(*this, shape, {call[1].notNegative().number()});
             }}};
  }
  double fieldAt(Values values, Vec3, double d) const override { return std::abs(d) - values.number(0) / 2; }
  Interval rangeAt(Ranges ranges, const Box&, Interval d) const override {
    return applyInterval(Op::Abs, d) - ranges.number(0) * Interval::at(0.5);
  }
  Term writeField(const Terms& terms, const Term& d) const override {
    return call("abs", {d}) - 0.5 * terms[0];
  }
  Box bounds(Ranges ranges, double level) const override {
    return ranges.ofOperand(level + ranges.number(0).high / 2);
  }
  double operandLevel(Ranges ranges, double level) const override {
    return level + ranges.number(0).magnitude() / 2;
  }
  double cost(const Shape&) const override { return 3; }
} shellRecord;

const struct Elongate final : NoSteeper<SpaceMap> {
  Elongate()
      : NoSteeper({.name = "elongate",
                   .effect = Effect::Reshapes,
                   .arguments = {{"stretch", Role::Size}},
                   .keepsGrowth = true}) {}
  std::vector<Builtin> builtins() const override {
    return {{"elongate(shape, *size)",
             "Pulls the halves of a shape apart by `size` each way, and fills the gap. It cuts at the "
             "origin, so move the shape afterwards.",
             "torus(0.5, 0.15).elongate(0.6, 0, 0)", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               const int width = call.dimensionsOf(shape, call[1].value);
               return call.wrap(*this, shape, {call[1].notNegative().spread(width).inSpace(width)});
             }}};
  }
  Vec3 pointAt(Values values, Vec3 p) const override {
    const Vec3 size = glm::max(values.vector(0), 0.0);
    return p - glm::clamp(p, -size, size);
  }
  Term writePoint(const Terms& terms) const override {
    const Term size =
        terms[0].constant() ? terms[0] : terms.scope.body->hold("stretch", call("max", {terms[0], 0.0}));
    return terms.p() - call("clamp", {terms.p(), -size, size});
  }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const override { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const override { return normal; }
  Box outward(Ranges ranges, const Box& inner) const override { return inner.grown(ranges[0].box().reach()); }
  Box inward(Ranges, const Box& outer) const override { return hull(outer, Box::around(Vec3(0))); }
  double cost(const Shape&) const override { return 3; }
  ShapeId simplified(Graph& graph, ShapeId id) const override { return operandIfZero(graph, id); }
} elongateRecord;

} // namespace

const Operator &ops::offset = offsetRecord, &ops::shell = shellRecord;

std::vector<Builtin> surfaceBuiltins() { return builtinsOf({&offsetRecord, &shellRecord, &elongateRecord}); }

} // namespace sdfc
