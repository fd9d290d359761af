#include "compiler/shader/matter.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/area_lights.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/materials.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

Term regionAt(ShapeWriter& writer, const Region& region, const Scope& scope) {
  const auto exact = [&] { return writer.value(*region.node, scope); };
  return region.boundingVolume ? bounded(*region.boundingVolume, scope.point, 3, scope, exact) : exact();
}

Callable defineLayers(ShapeWriter& writer, bool painted) {
  const Matter& matter = writer.plan.matter;
  std::vector<Region> layers = matter.glass;
  if (matter.lights) layers.push_back(*matter.lights);
  Body body;
  Scope scope = writer.entry(body, painted);
  const Term medium = subset().member("int", "medium"), skin = 2.5 * subset().member("float", "reach");
  const Term nearest = body.hold("nearest", scope.unseen(nothing()));
  const std::size_t mark = body.mark();
  for (std::size_t at = 0; at < layers.size(); ++at) {
    const Term number = integer(static_cast<int>(at) + 1), isInside = infix(medium, "==", number);
    const bool canEnter = at < matter.glass.size(), limits = canEnter && !painted && isSteep(writer.plan);
    scope.owner = canEnter ? "glass" : "lights";
    body.openIf(infix(medium, "<=", number));
    const Term outer = limits ? body.hold("outer", stepLimit()) : Term();
    if (limits) body.assign(stepLimit(), nothing());
    const Term own = scope.holdValue(regionAt(writer, layers[at], scope)), d = scope.distanceOf(own);
    if (limits)
      body.assign(stepLimit(), call("min", {outer, choose(isInside, skin - call("safeStep", {d, stepLimit()}),
                                                          stepLimit())}));
    if (canEnter) body.assign(d, choose(isInside, skin - d, d));
    body.assign(nearest, call(painted ? "closest" : "min", {own, nearest}));
    body.close();
    body.release(mark);
  }
  body.give(nearest);
  return writer.define({painted ? "Surface" : "float",
                        painted ? "layerSurface" : "layers",
                        {scope.point, scope.normal, scope.eye},
                        painted ? ""
                                : "A ray in a layer sees none before it, and leaves it a little late, so "
                                  "that what touches it comes first."},
                       std::move(body));
}

/// The start of a function that reads materials away from any hit.
Scope bulkScope(ShapeWriter& writer, Body& body, std::string_view owner) {
  Scope scope = writer.entry(body, true);
  scope.owner = owner;
  scope.normal = Vec3(0, 0, 1);
  scope.eye = Vec3(0, 0, significant(1e-6 * writer.plan.look.size, 1));
  holdWholeScene(body);
  return scope;
}

Term channelAt(const ShapeWriter& writer, const Term& surface, Channel channel) {
  const auto found = std::ranges::find(writer.channels, indexOf(channel));
  return found == writer.channels.end() ? Term(defaultMaterial.at(indexOf(channel)))
                                        : writer.channelsOf(surface)[found - writer.channels.begin()];
}

void defineBox(ExprWriter& exprs, const std::string& name, const Box& box) {
  exprs.setting(name + "_LOW", box.low);
  exprs.setting(name + "_HIGH", box.high);
}

void defineGlass(ShapeWriter& writer) {
  Body body;
  const Scope scope = bulkScope(writer, body, "glass");
  const Term glass = body.hold("glass", call("noGlass", {})), width = variable("float", "width");
  const std::size_t mark = body.mark();
  Box all;
  int number = 0;
  for (const Region& layer : writer.plan.matter.glass) {
    const Term s = scope.holdValue(writer.value(*layer.node, scope));
    const auto of = [&](Channel channel) { return channelAt(writer, s, channel); };
    const Term medium =
        call("mediumOf", {integer(++number), of(Channel::Ior), of(Channel::Color), of(Channel::Depth)});
    body.run(
        call("overlay", {glass, medium, of(Channel::Transmission), scope.distanceOf(s), layer.slope, width}));
    body.release(mark);
    all = hull(all, layer.box);
  }
  body.give(glass);
  writer.module.add(Section::Light, {"Glass", "glassAt", {scope.point, width}}, std::move(body));
  defineBox(writer.exprs, "GLASS", all);

  const Term ray = variable("Ray", "ray");
  const Term atEye = call("glassAt", {ray.member("vec3", "origin"), ray.member("float", "near")});
  Body eye;
  eye.give(writer.plan.matter.startsInGlass ? atEye.member("Medium", "medium")
                                            : variable("Medium", "OPEN_AIR"));
  writer.module.add(Section::Light, {"Medium", "mediumAtEye", {ray}}, std::move(eye));
}

void defineHalos(ShapeWriter& writer, const Region& halos) {
  Body body;
  const Scope scope = bulkScope(writer, body, "lights");
  const Term s = scope.holdValue(writer.value(*halos.node, scope));
  const Term glow = call("glowOf", {channelAt(writer, s, Channel::Emission)});
  body.give(call("vec4", {glow * channelAt(writer, s, Channel::Halo), scope.distanceOf(s)}));
  writer.module.add(
      Section::Light,
      {"vec4", "emitterNear", {scope.point}, "The glow of the nearest shape with a halo, and its field."},
      std::move(body));
  const Plan& plan = writer.plan;
  const bool standsIn = plan.look.post.bloom && !plan.buffers.blooms;
  writer.exprs.setting("HALO",
                       standsIn ? 0.12 + 0.3 * writer.exprs.perFrame(*plan.look.post.bloom, "bloom") : 0.12,
                       "its strength");
  writer.exprs.setting("HALO_REACH", plan.matter.haloReach, "as a share of SIZE");
  writer.exprs.setting("HALO_SLOPE", halos.slope);
  defineBox(writer.exprs, "HALO",
            roundedOutward(halos.box.grown(1.5 * plan.matter.haloReach * plan.look.size)));
}

Term strideOf(ExprWriter& exprs, const PlannedVolume& volume) {
  return call("strideFor", {exprs.perFrame(volume.size.diagonal, "diagonal"),
                            exprs.perFrame(volume.size.thickness, "thickness")});
}

void thicken(ShapeWriter& writer, const Term& all, const Term& surface, const Term& share, Body& body) {
  const auto of = [&](Channel channel) { return channelAt(writer, surface, channel); };
  body.run(call("thicken", {all, share * of(Channel::Density), of(Channel::Color), of(Channel::Emission),
                            of(Channel::Anisotropy), of(Channel::Depth)}));
}

void defineVolumeAt(ShapeWriter& writer) {
  Body body;
  const Scope scope = bulkScope(writer, body, "volume");
  const Term all = body.hold("volume", call("clearAir", {}));
  const std::size_t mark = body.mark();
  bool isProved = true;
  for (const PlannedVolume& volume : writer.plan.matter.volumes) {
    const auto& [region, size, majorant] = volume;
    const Term densest = body.hold("densest", writer.exprs.perFrame(majorant.base, "densest"));
    for (const auto& [box, density] : majorant.cores) {
      const Term place = scope.point - writer.exprs.perFrame(majorant.offset, "offset");
      body.assign(densest,
                  call("max", {densest, call("boundOfCore", {all, place, box.low, box.high, density})}));
    }
    const Term d = writer.value(*region.node, scope.unpainted()) / region.slope;
    body.openIf(call("approach", {all, d, strideOf(writer.exprs, volume), densest}));
    thicken(writer, all, scope.holdValue(writer.value(*region.node, scope)), 1.0, body);
    body.close();
    body.release(mark);
    isProved &= majorant.isProved;
  }
  if (const Term bound = all.member("float", "bound"); !isProved)
    body.assign(bound, call("max", {bound, 2.0 * all.member("float", "density")}));
  body.give(all);
  writer.module.add(Section::Light, {"Volume", "volumeAt", {scope.point}}, std::move(body));
}

void defineVolumeAlong(ShapeWriter& writer) {
  Body body, finest;
  const Scope scope = bulkScope(writer, body, "volume");
  const Term all = body.hold("volume", call("clearAir", {})), way = body.reserve("vec3", "way"),
             width = body.reserve("float", "width"), share = body.reserve("float", "share");
  const std::size_t mark = body.mark();
  Term least;
  for (const PlannedVolume& volume : writer.plan.matter.volumes) {
    const Region& region = volume.region;
    const Term stride = strideOf(writer.exprs, volume),
               chord = body.hold("chord", call("wholeStep", {width}));
    least = least ? call("min", {least, stride}) : stride;
    if (least->length > Scope::longestInline) least = finest.hold("least", least);
    const std::size_t outsideLoop = body.mark();
    body.openFor("probe", zero(), variable("int", "CHORD_PROBES"));
    Scope probe = scope.unpainted();
    probe.point = body.hold("q", scope.point + way * call("nextProbe", {chord}));
    body.breakIf(call("narrow", {chord, writer.value(*region.node, probe) / region.slope}));
    body.close();
    body.release(outsideLoop);

    const Term covered = body.hold("covered", call("cover", {all, chord, stride, width})),
               at = all.member("float", "at");
    body.openIf(infix(covered, ">", 0.0));
    body.assign(at, call("mix", {chord.member("float", "from"), chord.member("float", "to"), share}));
    Scope inside = scope;
    inside.point = body.hold("q", scope.point + way * at);
    const Term s = scope.holdValue(writer.value(*region.node, inside));
    // A step may pass through two walls and the hollow between them.
    thicken(writer, all, s, covered * call("step", {scope.distanceOf(s), 0.02 * width}), body);
    body.close();
    body.release(mark);
  }
  body.give(all);
  writer.module.add(Section::Light, {"Volume", "volumeAlong", {scope.point, way, width, share}},
                    std::move(body));
  finest.give(least);
  writer.module.add(Section::Light, {"float", "finestStride"}, std::move(finest));
}

void defineVolumes(ShapeWriter& writer) {
  if (writer.plan.look.tracesPaths) defineVolumeAt(writer);
  // A ramp needs a shadow with no noise, in the path tracer too.
  if (!writer.plan.look.tracesPaths || hasRamps(writer.graph, writer.plan)) defineVolumeAlong(writer);
  Box all;
  bool isEndless = false;
  for (const PlannedVolume& volume : writer.plan.matter.volumes) {
    all = hull(all, volume.region.box);
    isEndless |= volume.size.isEndless;
  }
  defineBox(writer.exprs, "VOLUME", all);
  writer.exprs.setting("VOLUME_IS_ENDLESS", boolean(isEndless));
}

} // namespace

Term layersAt(ShapeWriter& writer, const Scope& scope) {
  const bool painted = scope.base.has_value();
  return writer.once(&writer.plan.matter, painted ? "surface" : "field",
                     [&] { return defineLayers(writer, painted); })({scope.point, scope.normal, scope.eye});
}

void defineMatter(ShapeWriter& writer) {
  const Matter& matter = writer.plan.matter;
  if (matter.hasLayers())
    writer.exprs.setting("ALL_LAYERS", integer(std::ssize(matter.glass) + 2),
                         "the medium of a ray that meets no layer");
  if (!matter.glass.empty()) defineGlass(writer);
  if (matter.halos) defineHalos(writer, *matter.halos);
  if (!matter.luminaires.empty()) defineAreaLights(writer);
  if (!matter.volumes.empty()) defineVolumes(writer);
}

} // namespace sdfc
