#include "compiler/shader/matter.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/bounding_volumes.hpp"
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
  const Scope scope = writer.entry(body, painted);
  const Term medium = subset().member("int", "medium"), skin = 2.5 * subset().member("float", "reach");
  const Term nearest = body.hold("nearest", scope.surface(nothing()));
  const std::size_t mark = body.mark();
  for (std::size_t at = 0; at < layers.size(); ++at) {
    const Term number = integer(static_cast<int>(at) + 1), isInside = infix(medium, "==", number);
    const bool canEnter = at < matter.glass.size(), limits = canEnter && !painted && isSteep(writer.plan);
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
Scope bulkScope(ShapeWriter& writer, Body& body) {
  Scope scope = writer.entry(body, true);
  scope.normal = Vec3(0, 0, 1);
  scope.eye = Vec3(0, 0, significant(1e-6 * writer.plan.look.size, 1));
  if (hasSubsets(writer.plan)) body.hold("subset", call("allShapes", {}));
  body.hold("limit", nothing());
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
  const Scope scope = bulkScope(writer, body);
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
}

void defineHalos(ShapeWriter& writer, const Region& halos) {
  Body body;
  const Scope scope = bulkScope(writer, body);
  const Term s = scope.holdValue(writer.value(*halos.node, scope));
  body.give(call("vec4", {channelAt(writer, s, Channel::Emission), scope.distanceOf(s)}));
  writer.module.add(Section::Light, {"vec4", "glowAt", {scope.point}, "The nearest glow, and its field."},
                    std::move(body));
  const Plan& plan = writer.plan;
  const bool standsIn = plan.look.post.bloom && !plan.buffers.blooms;
  writer.exprs.setting("HALO",
                       standsIn ? 0.12 + 0.3 * writer.exprs.perFrame(*plan.look.post.bloom, "bloom") : 0.12,
                       "its strength");
  writer.exprs.setting("HALO_REACH", plan.matter.haloReach);
  writer.exprs.setting("HALO_SLOPE", halos.slope);
  defineBox(writer.exprs, "HALO", roundedOutward(halos.box.grown(1.5 * plan.matter.haloReach)));
}

void definePieces(ShapeWriter& writer) {
  ExprWriter& exprs = writer.exprs;
  const std::vector<GlowPiece>& pieces = writer.plan.matter.glows.pieces;
  std::vector<Term> places, radiances;
  std::array<std::vector<Term>, 3> rows;
  for (const GlowPiece& piece : pieces) {
    places.push_back(call("vec4", {exprs.perFrame(piece.centre, "centre"), piece.bulk}));
    for (int axis = 0; axis < 3; ++axis) rows.at(axis).push_back(exprs.perFrame(piece.rows.at(axis), "axis"));
    radiances.push_back(exprs.perFrame(piece.radiance, "radiance"));
  }
  const Term i = variable("int", "i");
  const auto item = [&](const std::string& name, const std::vector<Term>& items) {
    return std::ranges::count(items, items[0]) == std::ssize(items) ? items[0]
                                                                    : exprs.list(name, items, nullptr)(i);
  };
  Body body;
  const Term place = body.hold("place", item("glowPlaces", places));
  const Term shape =
      call("mat3", "mat3",
           {item("glowLengths", rows[0]), item("glowWidths", rows[1]), item("glowDepths", rows[2])});
  body.give(call("Piece", "Piece", {place.swizzle("xyz"), item("glowColors", radiances), shape, place[3]}));
  writer.module.add(Section::Light, {"Piece", "pieceAt", {i}}, std::move(body));
  exprs.setting("PIECES", integer(std::ssize(pieces)), "that the shapes that shine are taken as");
}

void defineHazes(ShapeWriter& writer) {
  Body body;
  const Scope scope = bulkScope(writer, body);
  const Term haze = body.hold("haze", call("clearAir", {})), width = variable("float", "width");
  const std::size_t mark = body.mark();
  Box all;
  double finest = infinity;
  for (const auto& [region, step, densest] : writer.plan.matter.hazes) {
    const Term d = writer.value(*region.node, scope.unpainted());
    const Term last = writer.plan.look.tracesPaths ? writer.exprs.perFrame(densest, "densest") : width;
    const Term cover = body.hold("cover", call("approach", {haze, d, region.slope, step, last}));
    body.openIf(infix(cover, ">", 0.0));
    const Term s = scope.holdValue(writer.value(*region.node, scope));
    const auto of = [&](Channel channel) { return channelAt(writer, s, channel); };
    body.run(call("thicken", {haze, cover * of(Channel::Density), of(Channel::Color), of(Channel::Emission),
                              of(Channel::Anisotropy)}));
    body.close();
    body.release(mark);
    all = hull(all, region.box.grown(step));
    finest = std::min(finest, step);
  }
  body.give(haze);
  writer.module.add(Section::Light, {"Haze", "hazeAt", {scope.point, width}}, std::move(body));
  defineBox(writer.exprs, "HAZE", roundedOutward(all));
  writer.exprs.setting("HAZE_STEP", finest);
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
  if (!matter.glows.pieces.empty()) definePieces(writer);
  if (!matter.hazes.empty()) defineHazes(writer);
}

} // namespace sdfc
