// The operators that give a shape its material.
#include "compiler/operators/record.hpp"
#include "compiler/scene/footprints.hpp"
#include "compiler/shader/bounding_volumes.hpp"

namespace sdfc {
namespace {

/// The channels at the scope. A pattern is averaged over the pixel's footprint.
std::vector<Term> writeChannels(ShapeWriter& writer, const PlanNode& node, Scope& scope) {
  const Shape& paint = *node.shape;
  if (const Term named = writer.namedMaterial(paint)) return writer.channelsOf(named);
  if (!node.pattern) return writer.arguments(paint, scope, writer.channels);
  Channels varying, even;
  for (const int channel : writer.channels)
    (writer.graph[paint.args[channel]].reads & reads::point ? varying : even).push_back(channel);
  Body& body = *scope.body;
  const std::vector<Term> constant = writer.arguments(paint, scope, even);
  scope.namePoint();
  scope.normal = body.named("normal", scope.normal);
  scope.eye = body.named("eye", scope.eye);
  const std::vector<Term> sizes =
      writer.exprs.write({{node.pattern->finest, "finest"}, {node.pattern->coarsest, "coarsest"}}, scope);
  const Term pixel = body.hold("pixel", call("footprintOf", {scope.normal, scope.eye, sizes[0], sizes[1]}));
  const Term taps = pixel.member("float", "taps");
  std::vector<Term> means;
  for (const int channel : varying)
    means.push_back(body.hold("mean", Numbers{Vec4(0), defaultMaterial.at(channel).width}));

  const std::size_t mark = body.mark();
  Scope tap = scope;
  tap.point = scope.point + call("tapOffset", {pixel, body.openFor("tap", zero(), call("int", {taps}))});
  const std::vector<Term> values = writer.arguments(paint, tap, varying);
  for (std::size_t i = 0; i < values.size(); ++i) body.assign(means[i], means[i] + values[i] / taps);
  body.close();
  body.release(mark);

  std::vector<Term> all;
  auto nextMean = means.cbegin(), nextConstant = constant.cbegin();
  for (const int channel : writer.channels)
    all.push_back(*(std::ranges::count(varying, channel) > 0 ? nextMean : nextConstant)++);
  return all;
}

Term writeCostlyPaint(ShapeWriter& writer, const PlanNode& node, Scope scope) {
  Body& body = *scope.body;
  scope.namePoint();
  Term surface = scope.holdValue(scope.unseen(writer.value(*node.children[0], scope.unpainted())));
  const std::size_t mark = body.mark();
  body.openIf(infix(scope.distanceOf(surface), "<", edgeOf(*node.paintsNear)));
  scope.base = writeChannels(writer, node, scope);
  body.assign(surface, scope.surface(scope.distanceOf(surface)));
  body.close();
  body.release(mark);
  return surface;
}

/// Leaves its operand's field alone.
class Decoration : public NoSteeper<InPlace> {
public:
  explicit Decoration(std::string_view called)
      : NoSteeper({.name = called, .effect = Effect::Keeps, .keepsGrowth = true, .paints = true}) {}

  double field(Values values, Vec3 p) const final { return values.cpu.field(values.shape.child(), p); }
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const final {
    values.cpu.fields(values.shape.child(), points, shift, results);
  }
  Interval range(Ranges ranges, const OrientedBox& region) const final { return ranges.operandField(region); }
  Box bounds(Ranges ranges, double level) const final { return ranges.ofOperand(level); }
  double operandLevel(Ranges, double level) const final { return level; }
  double radius(Ranges ranges, int axis, double level) const final {
    return ranges.operandRadius(axis, level);
  }
  double cost(const Shape&) const final { return 0; }
};

ExprId withPixels(Graph& graph, ExprId formula) {
  return graph[formula].isSampled ? filtered(graph, formula, surfaceFootprint(graph)) : formula;
}

bool isOnlyVolume(const Graph& graph, ShapeId id) {
  while (graph[id].painted && !isMaterial(graph[id]) && graph[id].children.size() == 1)
    id = graph[id].child();
  return graph[id].is(ops::volume);
}

/// Its arguments are the material's channels, which may read the point, the normal and the eye.
class Paint final : public Decoration {
public:
  using Maker = Material (*)(const Call& call, int dimensions);
  Paint(std::string_view called, bool coversPaint, Maker maker, Builtin written)
      : Decoration(called), covers(coversPaint), make(maker), entry(std::move(written)) {}

  std::vector<Builtin> builtins() const override {
    Builtin made = entry;
    made.run = [this](Call& call) {
      if (this == &ops::light && call.context.widthOf(call[0].value) == 3)
        call[0].reject("a shape", "for a light at a point, write `lamp(position=...)`");
      const ShapeId shape = call[0].shape();
      if (call.context.graph[shape].is(ops::empty)) return shape;
      if (this == &ops::paint && isOnlyVolume(call.context.graph, shape))
        call.context.warn({call.span, "paint does nothing to a volume", "give `volume` a `color=`"});
      Material material = make(call, call.dimensionsOf(shape));
      for (ExprId& channel : material)
        if (this != &ops::volume) channel = withPixels(call.context.graph, channel);
      return call.wrap(*this, shape, {material.begin(), material.end()});
    };
    return {made};
  }
  Argument argument(const Shape&, std::size_t index) const override {
    // A table stores paint to 8 bits, which is too coarse for what bends light or counts lengths.
    return {channelField(static_cast<int>(index)),
            static_cast<int>(index) <= indexOf(Channel::Transmission) ? Role::Paint : Role::Value};
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue&) const override {
    MaterialValue own;
    for (int i = 0; i < channelCount; ++i) own[i] = values.cpu.value.at(values.shape.args[i], p, normal);
    return covers ? Painted{field(values, p), own} : values.cpu.paint(values.shape.child(), p, normal, own);
  }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    if (scope.base && node.paintsNear) return writeCostlyPaint(writer, node, std::move(scope));
    if (scope.base) scope.base = writeChannels(writer, node, scope);
    if (!covers) return writer.value(*node.children[0], scope);
    return scope.surface(writer.value(*node.children[0], scope.unpainted()));
  }
  ShapeId simplified(Graph& graph, ShapeId id) const override {
    const ShapeId inner = graph[id].child();
    if (!isMaterial(graph[inner])) return id;
    return covers ? graph.withChildren(id, graph[inner].children) : inner;
  }

private:
  bool covers;
  Maker make;
  Builtin entry;
};

Arg onSurface(const Call& call, int dimensions) {
  if (call[1].sampler() && dimensions == 3)
    throw CompileError(
        call[1].span, "an image must be told where it goes on a solid",
        "give it a place from `[0, 0]` to `[1, 1]`, as in `paint(p => label(p.xy / 2 + 0.5))`");
  return call[1].resultForSome({call.point(dimensions), call.point(dimensions, Op::Normal),
                                call.point(dimensions, Op::Normal, toTheEye)});
}

Material givenMaterial(const Call& call, int dimensions) {
  const Arg given = onSurface(call, dimensions);
  const std::optional<Material> material = call.context.toMaterial(given.inUnitRange().value, given.span);
  if (!material)
    given.reject("a colour or a material", "write `#ff8800`, `hsv(h, s, v)` or `material(color=#ff8800)`");
  const Graph& graph = call.context.graph;
  if (const ExprId opacity = (*material)[indexOf(Channel::Opacity)];
      dimensions == 3 && graph.isConstant(opacity) && !graph.isConstant(opacity, 1))
    call.context.warn({given.span, "on a solid, `opacity` only shows the paint below",
                       "to see through it, write `material(transmission=1)`"});
  return *material;
}

Material lightMaterial(const Call& call, int dimensions) {
  Graph& graph = call.context.graph;
  Material made = plainMaterial(graph);
  made[indexOf(Channel::Color)] = graph.constant(Vec3(0));
  made[indexOf(Channel::Specular)] = graph.constant(0.0);
  made[indexOf(Channel::Emission)] = onSurface(call, dimensions).glow(graph.constant(Vec3(1)));
  made[indexOf(Channel::Halo)] = call[2].notNegative().number();
  return made;
}

Material volumeMaterial(const Call& call, int dimensions) {
  if (dimensions == 2) call[0].reject("a 3D shape", "make it solid with `extrude` or `revolve`");
  Graph& graph = call.context.graph;
  const auto atPoint = [&](int parameter) { return call[parameter].resultForSome({call.point(3)}); };
  Material made = plainMaterial(graph);
  made[indexOf(Channel::Density)] = atPoint(1).notNegative().number();
  made[0] = call[2] ? atPoint(2).inUnitRange().fraction().color() : graph.constant(Vec3(1));
  if (call[3]) made[indexOf(Channel::Emission)] = atPoint(3).glow(made[0]);
  made[indexOf(Channel::Anisotropy)] =
      atPoint(4).require([](double x) { return std::abs(x) < 1; }, "between -1 and 1").number();
  return made;
}

const Paint paintRecord{"paint",
                        false,
                        givenMaterial,
                        {"paint(shape, m)",
                         "Paints what is still unpainted. `m` is a colour, a material, or a function `(p, n, "
                         "v) => ...` that gives either, "
                         "of the point, the normal and the direction to the eye in the shape's own space. It "
                         "may leave out `v`, or `n` and `v`.",
                         "sphere(1).paint((p, n) => mix(#d33, #fff, step(0, sin(12 * p.y))))"}};
const Paint repaintRecord{"repaint",
                          true,
                          givenMaterial,
                          {"repaint(shape, m)", "Like `paint`, but covers earlier paint and bumps too.",
                           "sphere(1).paint(#d33).repaint(#39f)"}};
const Paint lightRecord{
    "light",
    true,
    lightMaterial,
    {"light(shape, color, halo=1)",
     "The shape shines with this radiance, which may be a function as for `paint`. It lights what is near, "
     "with soft "
     "shadows, and casts no shadow in the live picture. `halo` scales the glow about it. Any light replaces "
     "the default ones.",
     "light(torus(0.8, 0.03).translate(0, 0.5, 0), 20 * "
     "#f4a)\nsphere(0.4)\nplane(offset=-0.4)\nbackground(#000)"}};
const Paint volumeRecord{"volume",
                         true,
                         volumeMaterial,
                         {"volume(shape, density=1, color?, emission?, anisotropy=0)",
                          "Smoke, cloud or fire that fills the shape. A length of it passes `exp(-density * "
                          "length)` of the light, and "
                          "`color` (white) is the share of the rest that scatters: onward for an "
                          "`anisotropy` near 1, and back near -1. "
                          "Where it is thick it shows `emission`. Each may be a function of the point. It "
                          "can be moved, repeated and cut, "
                          "but is no part of `map` or of an export.",
                          "volume(sphere(1), density=p => 30 * (0.7 - length(p) + 0.4 * noise(4 * "
                          "p)))\nplane(offset=-1)\ndaylight()"}};

const struct Bump final : Decoration {
  Bump() : Decoration("bump") {}
  std::vector<Builtin> builtins() const override {
    return {{"bump(shape, height)",
             "Shades the surface as if `height`, a function of the point, had raised it. Only the normals "
             "change, so it "
             "costs far less than `displace`.",
             "sphere(1).bump(p => 0.01 * noise(20 * p))", [this](Call& call) {
               const ShapeId shape = call[0].shape();
               const ExprId height = call[1].resultFor({call.point(call.dimensionsOf(shape))}).number();
               return call.wrap(*this, shape, {withPixels(call.context.graph, height)});
             }}};
  }
  Argument argument(const Shape&, std::size_t) const override { return {"height", Role::Value}; }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    return values.cpu.paint(values.shape.child(), p, normal, base);
  }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    if (!scope.base || !has(writer.channels, Channel::Height)) return writer.value(*node.children[0], scope);
    scope.namePoint();
    Term surface = scope.holdValue(writer.value(*node.children[0], scope));
    const Term height = surface.member("float", "height");
    scope.body->assign(height,
                       height + writer.arguments(*node.shape, scope)[0] / call("length", {scope.eye}));
    return surface;
  }
} bumpRecord;

} // namespace

const Operator &ops::paint = paintRecord, &ops::repaint = repaintRecord, &ops::bump = bumpRecord;
const Operator &ops::light = lightRecord, &ops::volume = volumeRecord;

std::vector<Builtin> paintBuiltins() {
  return builtinsOf({&paintRecord, &repaintRecord, &bumpRecord, &lightRecord, &volumeRecord});
}

} // namespace sdfc
