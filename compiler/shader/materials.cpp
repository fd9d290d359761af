#include "compiler/shader/materials.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

namespace sdfc {
namespace {

void defineSurfaceType(ShapeWriter& writer) {
  const Term a = variable("Surface", "a"), b = variable("Surface", "b"), t = variable("float", "t"),
             d = variable("float", "d");
  const std::vector<Term> from = writer.channelsOf(a), to = writer.channelsOf(b);
  std::vector<Term> fields{d}, mixed{d};
  for (std::size_t i = 0; i < from.size(); ++i) {
    fields.push_back(variable(from[i]->type, from[i]->text));
    mixed.push_back(call("mix", {from[i], to[i], t}));
  }
  writer.module.add(Section::Shapes, printStruct("Surface", fields, ""));
  Body body;
  body.give(call("Surface", "Surface", mixed));
  writer.module.add(Section::Shapes, {"Surface", "mixSurfaces", {a, b, t, d}}, std::move(body));
}

/// The nearest of the shapes, the planes and what the author has added.
Term nearestSurface(ShapeWriter& writer, const Site& site) {
  Term total = site.surface(call("extra", {site.point}));
  const auto add = [&](const PlanNode& node) {
    total = site.shortened(call("closest", {writer.value(node, site), total}));
  };
  for (const Plane& plane : writer.plan.planes) add(*plane.node);
  if (writer.plan.shapes) add(*writer.plan.shapes);
  return total;
}

/// The `Surface` at a hit, as a variable.
Term surfaceAt(ShapeWriter& writer, const Term& hit, Body& body) {
  Body inner;
  const Site start = writer.entry(inner, true);
  inner.give(nearestSurface(writer, start));
  const Callable surface = writer.define(
      {"Surface", "surface", {start.point, start.normal}, "The material at p, where the normal is n."},
      std::move(inner));

  Site site = writer.entry(body, true);
  site.point = hit.member("vec3", "p");
  site.normal = hit.member("vec3", "normal");
  Callable ofCopies;
  if (const auto& cells = writer.plan.cells) {
    Body copies;
    copies.give(writer.value(*cells->whole, writer.entry(copies, true)));
    ofCopies =
        writer.define({"Surface", writer.module.names.fresh("copySurface"), {start.point, start.normal}},
                      std::move(copies));
  }
  if (surface.needs(subset()) || ofCopies.needs(subset())) {
    const Term near = body.hold("subset", hit.member("Subset", "subset"));
    if (writer.plan.readsReach) body.assign(near.member("float", "reach"), 2.0 * hit.member("float", "near"));
  }
  body.hold("limit", nothing());
  if (writer.plan.cells) {
    Term s = body.declare("Surface", "s");
    body.openIf(infix(hit.member("float", "id"), "<", nothing()));
    body.assign(s, ofCopies({site.point, site.normal}));
    body.otherwise();
    body.assign(s, surface({site.point, site.normal}));
    body.close();
    return s;
  }
  Term s = body.hold("s", surface({site.point, site.normal}));
  if (const auto& instances = writer.plan.instances) {
    const Term id = hit.member("float", "id");
    body.openIf(infix(id, "<", nothing()));
    body.assign(s,
                rowValue(writer, instances->table, rowAt(writer, instances->table, call("int", {id})), site));
    body.close();
  }
  return s;
}

} // namespace

Channels paintedChannels(const Graph& graph, const Plan& plan) {
  Channels channels;
  for (int channel = 0; channel < channelCount; ++channel) {
    const auto differs = [&](const PlanNode& node) {
      if (!isPaint(*node.shape)) return false;
      const Expr& given = graph[node.shape->args[channel]];
      return given.op != Op::Constant || given.value != defaultMaterial.at(channel).value;
    };
    if (std::ranges::any_of(plan.nodes, differs)) channels.push_back(channel);
  }
  return channels;
}

bool hasFinishes(const Channels& channels) {
  return !channels.empty() && channels.back() > static_cast<int>(Channel::Roughness);
}

void defineMaterials(ShapeWriter& writer) {
  const Term hit = variable("Hit", "hit");
  std::vector<Term> fields(defaultMaterial.begin(), defaultMaterial.end());
  for (const auto& [channel, name] : {std::pair{0, "COLOR"}, {1, "ROUGHNESS"}}) {
    writer.exprs.setting(name, fields[channel]);
    fields[channel] = variable(fields[channel]->type, name);
  }
  Body body;
  if (!writer.channels.empty()) {
    defineSurfaceType(writer);
    const std::vector<Term> painted = writer.channelsOf(surfaceAt(writer, hit, body));
    for (std::size_t i = 0; i < painted.size(); ++i) fields[writer.channels[i]] = painted[i];
  }
  if (!hasFinishes(writer.channels)) fields.resize(2);
  body.give(call("Material", "Material", fields));
  writer.module.add(Section::Light, {"Material", "materialAt", {hit}}, std::move(body));
}

void defineSurface(ShapeWriter& writer) {
  defineSurfaceType(writer);
  Body body;
  const Site site = writer.entry(body, true);
  const std::uint32_t read = writer.plan.shapes->shape->reads;
  if (read & (reads::time | reads::mouse | reads::param)) body.run(call("animate", {}));
  body.hold("limit", nothing());
  body.give(nearestSurface(writer, site));
  writer.module.add(
      Section::Scene,
      {"Surface", "surface", {site.point, site.normal}, "The material at p, where the normal is n."},
      std::move(body));
}

} // namespace sdfc
