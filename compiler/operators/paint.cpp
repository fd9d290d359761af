// The operators that give a shape its material.
#include "compiler/operators/record.hpp"
#include "compiler/shader/fences.hpp"

namespace sdfc {
namespace {

Arg materialAt(const Call& call, int dimensions) {
  const Arg paint = call[1];
  if (!paint.value.isFunction()) return call[1];
  std::vector<Value> arguments{call.point(dimensions)};
  const auto* closure = paint.value.as<Closure>();
  if (closure && call.context.arity(*closure) > 1) arguments.push_back(call.point(dimensions, Op::Normal));
  return paint.resultFor(arguments);
}

Term writeCostlyPaint(ShapeWriter& writer, const PlanNode& node, Site site) {
  Body& body = *site.body;
  site.namePoint();
  Term surface = site.holdValue(site.surface(writer.value(*node.children[0], site.unpainted())));
  const std::size_t mark = body.mark();
  body.openIf(infix(site.distanceOf(surface), "<", neededLevel(*node.paintsNear)));
  site.base = writer.arguments(*node.shape, site, writer.channels);
  body.assign(surface, site.surface(site.distanceOf(surface)));
  body.close();
  body.release(mark);
  return surface;
}

/// Its arguments are the material's channels, which may read the point and the normal.
class Paint final : public NoSteeper<InPlace> {
public:
  Paint(std::string_view called, bool coversPaint, Builtin written)
      : NoSteeper({.name = called, .effect = Effect::Keeps, .keepsGrowth = true}), covers(coversPaint),
        entry(std::move(written)) {}

  std::vector<Builtin> builtins() const override {
    Builtin made = entry;
    made.run = [this](Call& call) {
      const ShapeId shape = call[0].shape();
      if (call.context.graph[shape].is(ops::empty)) return shape;
      const Arg given = materialAt(call, call.dimensionsOf(shape));
      const std::optional<Material> material = call.context.toMaterial(given.inUnitRange().value, given.span);
      if (!material)
        given.reject("a colour or a material",
                     "write `#ff8800`, `hsv(h, s, v)` or `material(color=#ff8800)`");
      return call.wrap(*this, shape, {material->begin(), material->end()});
    };
    return {made};
  }
  Argument argument(const Shape&, std::size_t index) const override {
    return {channelField(static_cast<int>(index)), Role::Paint};
  }
  double field(Values values, Vec3 p) const override { return values.cpu.field(values.shape.child(), p); }
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const override {
    values.cpu.fields(values.shape.child(), points, shift, results);
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue&) const override {
    MaterialValue own;
    for (int i = 0; i < channelCount; ++i) own[i] = values.cpu.value.at(values.shape.args[i], p, normal);
    return covers ? Painted{field(values, p), own} : values.cpu.paint(values.shape.child(), p, normal, own);
  }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double level) const override { return level; }
  double radius(Ranges ranges, int axis, double level) const override {
    return ranges.operandRadius(axis, level);
  }
  double cost(const Shape&) const override { return 0; }
  Term write(ShapeWriter& writer, const PlanNode& node, Site site) const override {
    if (site.base && node.paintsNear) return writeCostlyPaint(writer, node, std::move(site));
    if (site.base) site.base = writer.arguments(*node.shape, site, writer.channels);
    if (!covers) return writer.value(*node.children[0], site);
    return site.surface(writer.value(*node.children[0], site.unpainted()));
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    const ShapeId inner = graph[id].child();
    if (!isPaint(graph[inner])) return id;
    return covers ? graph.withChildren(id, graph[inner].children) : inner;
  }

private:
  bool covers;
  Builtin entry;
};

const Paint paintRecord{
    "paint",
    false,
    {"paint(shape, m)",
     "Paints what is still unpainted. `m` is a colour, a material, or a function `(p, n) => ...` "
     "of the point and the normal in the shape's own space that gives either.",
     "sphere(1).paint((p, n) => mix(#d33, #fff, step(0, sin(12 * p.y))))"}};
const Paint repaintRecord{"repaint",
                          true,
                          {"repaint(shape, m)", "Like `paint`, but covers earlier paint too.",
                           "sphere(1).paint(#d33).repaint(#39f)"}};

} // namespace

const Operator &ops::paint = paintRecord, &ops::repaint = repaintRecord;

std::vector<Builtin> paintBuiltins() { return builtinsOf({&paintRecord, &repaintRecord}); }

} // namespace sdfc
