#include "compiler/shader/materials.hpp"

#include "compiler/glsl/literals.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/look/formula.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/matter.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

#include <set>

namespace sdfc {
namespace {

/// No roughness up to this blurs an image.
constexpr double smooth = 0.05;

void defineSurfaceType(ShapeWriter& writer) {
  const Term a = variable("Surface", "a"), b = variable("Surface", "b"), t = variable("float", "t"),
             d = variable("float", "d");
  const std::vector<Term> from = writer.channelsOf(a), to = writer.channelsOf(b);
  std::vector<Term> fields{d}, mixed{d};
  for (std::size_t i = 0; i < from.size(); ++i) {
    fields.push_back(variable(from[i]->type, from[i]->text));
    mixed.push_back(call("mix", {from[i], to[i], t}));
  }
  writer.module.add(Section::Shapes,
                    printStruct("Surface", fields, "The distance `d` to a shape, and its material there."));
  Body body;
  body.give(call("Surface", "Surface", mixed));
  writer.module.add(Section::Shapes, {"Surface", "mixSurfaces", {a, b, t, d}}, std::move(body));

  const auto defineMaker = [&](const char* name, std::vector<Function::Parameter> parameters,
                               std::vector<Term> values) {
    values.insert(values.begin(), d);
    Body maker;
    maker.give(call("Surface", "Surface", std::move(values)));
    writer.module.add(Section::Shapes, {"Surface", name, std::move(parameters)}, std::move(maker));
  };
  const Term material = variable("Surface", "material"), color = variable("vec3", "color");
  std::vector<Term> plain = writer.plainChannels;
  defineMaker("unpainted", {d}, plain);
  defineMaker("painted", {d, material}, writer.channelsOf(material));
  plain[0] = color;
  defineMaker("colored", {d, color}, plain);
}

/// The nearest of the shapes, the planes and what the author has added.
Term nearestSurface(ShapeWriter& writer, const Scope& scope) {
  const Plan& plan = writer.plan;
  Term total;
  const auto add = [&](const Term& surface) {
    total = scope.holdValue(total ? call("closest", {surface, total}) : surface);
  };
  for (const auto& traversal : plan.traversals)
    for (const PlanNode* node : traversal->nodes)
      if (!traversal->marchesParts) add(writer.value(*node, scope));
  const auto ofShapes = [&] { return writer.value(*plan.shapes, scope); };
  if (plan.shapes)
    add(plan.aroundMaterials ? bounded(*plan.aroundMaterials, scope.point, 3, scope, ofShapes) : ofShapes());
  if (plan.matter.hasLayers()) add(layersAt(writer, scope));

  // A driver that sees no `extra` need not work out the distance to a lone shape.
  const Term own = call("extra", {scope.point});
  if (!total) return scope.surface(own);
  scope.body->openIf(infix(own, "<", nothing()));
  scope.body->assign(total, call("closest", {total, scope.surface(own)}));
  scope.body->close();
  return total;
}

/// The `Surface` at a point of a hit's pixel, as a variable.
Term surfaceAt(ShapeWriter& writer, const Term& hit, const Scope& scope) {
  Body inner, &body = *scope.body;
  const Scope start = writer.entry(inner, true);
  inner.give(nearestSurface(writer, start));
  const Callable surface = writer.define({"Surface",
                                          "surface",
                                          {start.point, start.normal, start.eye},
                                          "The material at p, where the normal is n."},
                                         std::move(inner));

  if (surface.needs(subset()) || marchesParts(writer.plan)) {
    const Term near = body.hold("subset", hit.member("Subset", "subset"));
    body.assign(near.member("float", "reach"), 2.0 * hit.member("float", "near"));
  }
  body.hold("limit", nothing());
  const Term marched = surface({scope.point, scope.normal, scope.eye}), id = hit.member("float", "part");
  if (!marchesParts(writer.plan)) return body.hold("s", marched);

  Term s = body.declare("Surface", "s");
  body.openIf(infix(id, "<", nothing()));
  body.assign(s, writer.plan.traversals.back()->surfaceOfPart(writer, id, scope));
  body.otherwise();
  body.assign(s, marched);
  body.close();
  return s;
}

/// Reads the material at the hit and at two points beside it, and tilts `normal` by the slope of its height.
Term bumpedSurfaceAt(ShapeWriter& writer, const Term& hit, Scope scope, Term& normal) {
  Body& body = *scope.body;
  const Term heights = body.hold("heights", Vec3(0));
  Term middle = body.declare("Surface", "middle");
  const Term i = body.openFor("i", zero(), integer(3));
  scope.point = body.hold("q", scope.point + call("bumpOffset", {scope.normal, scope.eye, i}));
  body.assign(middle, surfaceAt(writer, hit, scope));
  body.assign(heights, call("vec3", {heights.swizzle("yz"), middle.member("float", "height")}));
  body.close();
  normal = call("bumped", {scope.normal, scope.eye, heights});
  return middle;
}

/// The most that any paint blurs the image in a share of this kind.
double roughest(const Graph& graph, const Plan& plan, Channel share) {
  double most = 0;
  for (const PlanNode& node : plan.nodes) {
    const Shape& paint = *node.shape;
    if (!isMaterial(paint) || !sets(graph, paint, share) ||
        graph.isConstant(channelOf(paint, Channel::Polish), 1))
      continue;
    const Expr& roughness = graph[channelOf(paint, Channel::Roughness)];
    most = std::max(most, roughness.op == Op::Constant   ? roughness.value.x
                          : roughness.op == Op::Argument ? graph[roughness.args[1]].value.x
                                                         : 1);
  }
  return most;
}

double roughestImage(const Graph& graph, const Plan& plan) {
  return std::max(plan.look.bounces > 0 ? roughest(graph, plan, Channel::Reflect) : 0,
                  roughest(graph, plan, Channel::Transmission));
}

bool readsLight(const Graph& graph, ExprId id, std::set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (!(expr.reads & reads::normal) || !seen.insert(id).second) return false;
  return (expr.op == Op::Normal && expr.index == lightOnSurface) ||
         std::ranges::any_of(expr.args, [&](ExprId arg) { return readsLight(graph, arg, seen); });
}

} // namespace

bool hasRamps(const Graph& graph, const Plan& plan) {
  std::set<ExprId> seen;
  return std::ranges::any_of(plan.nodes, [&](const PlanNode& node) {
    return isMaterial(*node.shape) && readsLight(graph, channelOf(*node.shape, Channel::Color), seen);
  });
}

Channels paintedChannels(const Graph& graph, const Plan& plan) {
  Channels channels;
  for (int index = 0; index < channelCount; ++index) {
    const auto channel = static_cast<Channel>(index);
    const auto differs = [&](const PlanNode& node) {
      return isMaterial(*node.shape) ? sets(graph, *node.shape, channel)
                                     : channel == Channel::Height && node.shape->is(ops::bump);
    };
    // What is read of matter is read from a `Surface`, even if it is all at its defaults.
    const bool isNeeded =
        channel == Channel::Color && (plan.matter.hasLayers() || !plan.matter.volumes.empty());
    if (isNeeded || std::ranges::any_of(plan.nodes, differs)) channels.push_back(index);
  }
  return channels;
}

Switches materialSwitches(const Graph& graph, const Plan& plan, const Channels& channels) {
  const bool paths = plan.look.tracesPaths, glass = !plan.matter.glass.empty();
  const bool reflects =
      plan.look.bounces > 0 && (has(channels, Channel::Metallic) || has(channels, Channel::Reflect));
  const double ofAll =
      std::max(roughestImage(graph, plan), reflects ? roughest(graph, plan, Channel::Metallic) : 0);
  return {{"FINISHES", paths || has(channels, Channel::Metallic) || has(channels, Channel::Reflect) ||
                           has(channels, Channel::Emission)},
          {"SPECULAR", paths || has(channels, Channel::Specular) || has(channels, Channel::Ior)},
          {"SUBSURFACE", has(channels, Channel::Subsurface) && (glass || !paths)},
          {"BUMPS", has(channels, Channel::Height)},
          {"GLASS", glass},
          {"REFLECTS", reflects},
          {"BLURS", paths || ofAll > smooth}};
}

std::map<std::string, Term> styleValues(const Graph& graph, const Plan& plan, const Channels& channels) {
  return {{"UNLIT", boolean(has(channels, Channel::Unlit))},
          {"SHADOW_ONLY", boolean(has(channels, Channel::ShadowOnly))},
          {"RAMPS", boolean(hasRamps(graph, plan))}};
}

void defineMaterials(ShapeWriter& writer, const Switches& switches) {
  const Plan& plan = writer.plan;
  const Term hit = variable("Hit", "hit"), ray = variable("Ray", "ray"), near = hit.member("float", "near");
  std::vector<Term> channels(defaultMaterial.begin(), defaultMaterial.end());
  const auto setting = [&](const char* name, const Term& value) {
    writer.exprs.setting(name, value);
    return variable(value->type, name);
  };
  channels[0] = setting("COLOR", colorTerm(plan.look.color));
  channels[1] = setting("ROUGHNESS", plan.look.roughness);
  // Whoever asks for one ray a pixel can do without a slight blur.
  const double blurry = plan.look.antialias == 1 && !plan.look.smooths ? 0.2 : smooth;
  writer.exprs.setting("MOST_FORKS", integer(roughestImage(writer.graph, plan) > blurry ? 8 : 1),
                       "rays for a blurred image");
  Body body;
  Scope scope = writer.entry(body, true);
  scope.point = hit.member("vec3", "p");
  Term normal = scope.normal = hit.member("vec3", "normal");
  if (!writer.channels.empty()) {
    defineSurfaceType(writer);
    if (hasRamps(writer.graph, plan))
      body.assign(variable("float", "surfaceLight"), call("directLight", {hit})[0]);
    // A hit is within 8% of a pixel.
    const double samples = plan.look.tracesPaths ? 1 : plan.look.antialias;
    scope.eye = body.hold("eye", ray.member("vec3", "direction") * (-12.5 / samples * near));
    const std::vector<Term> painted = writer.channelsOf(
        switches.at("BUMPS") ? bumpedSurfaceAt(writer, hit, scope, normal) : surfaceAt(writer, hit, scope));
    for (std::size_t i = 0; i < painted.size(); ++i) channels[writer.channels[i]] = painted[i];
  } else if (plan.matter.floors && plan.look.floorColor) {
    const Term height = writer.value(*plan.matter.floors, scope.unpainted());
    channels[0] = choose(infix(height, "<", 1.5 * near),
                         setting("FLOOR_COLOR", colorTerm(*plan.look.floorColor)), channels[0]);
  }

  std::vector<Term> fields, values;
  const auto add = [&](std::string_view name, const Term& value) {
    fields.push_back(variable(value->type, std::string(name)));
    values.push_back(value);
  };
  const auto addIf = [&](bool isRead, std::initializer_list<Channel> some) {
    for (const Channel channel : some)
      if (isRead) add(channelField(indexOf(channel)), channels[indexOf(channel)]);
  };
  addIf(true, {Channel::Color, Channel::Roughness, Channel::Unlit, Channel::ShadowOnly});
  addIf(switches.at("FINISHES"), {Channel::Metallic, Channel::Reflect, Channel::Emission});
  addIf(switches.at("SPECULAR"), {Channel::Specular, Channel::Ior});
  addIf(switches.at("GLASS"), {Channel::Transmission});
  addIf(switches.at("SUBSURFACE"), {Channel::Subsurface});
  if (switches.at("BLURS")) add("blur", channels[1] * (1.0 - channels[indexOf(Channel::Polish)]));
  if (switches.at("BUMPS")) add("normal", normal);
  if (has(writer.channels, Channel::ShadowOnly))
    body.assign(variable("float", "shadowOnlyShare"), channels[indexOf(Channel::ShadowOnly)]);
  writer.module.add(Section::Light, printStruct("Material", fields, ""));
  body.give(call("Material", "Material", values));
  writer.module.add(Section::Light, {"Material", "materialAt", {hit, ray}}, std::move(body));
}

void defineSurface(ShapeWriter& writer, bool isFlat) {
  defineSurfaceType(writer);
  Body body;
  Scope scope = writer.entry(body, true);
  Function function{
      "Surface", "surface", {scope.point, scope.normal}, "The material at p, where the normal is n."};
  if (isFlat) {
    function.parameters.emplace_back(scope.eye);
    function.comment = "The distance and the paint at p, for a sample as wide as v is long.";
  } else {
    scope.eye = 1e-6 * scope.normal;
    if (writer.plan.shapes->shape->reads & frameInputs) body.run(call("animate", {}));
    body.hold("limit", nothing());
  }
  body.give(nearestSurface(writer, scope));
  writer.module.add(Section::Paint, function, std::move(body));
}

} // namespace sdfc
