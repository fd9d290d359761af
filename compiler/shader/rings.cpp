// The copies of a radial repeat.
#include "compiler/shader/copies.hpp"
#include "compiler/shader/fences.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// Steps into the copy with this number, which may be any whole number.
void enterSector(const Shape& ring, const Term& number, const Term& count, Site& site) {
  const char* rotate = ring.dimensions == 2 ? "rotateZ" : "rotateY";
  if (ring.level >= 0)
    site.cells[ring.level] =
        site.body->hold("cell", call("vec3", {call("modulo", {number, count}), 0.0, 0.0}));
  const Term angle = -2 * std::numbers::pi / count * number;
  site.point = site.body->hold("q", call(rotate, {site.point, angle}));
  site.normal = call(rotate, {site.normal, angle});
  site.eye = call(rotate, {site.eye, angle});
}

/// The point in the plane of a ring's angles.
Term aroundAxis(const Shape& ring, const Term& p) {
  return ring.dimensions == 2 ? p.swizzle("xy") : call("vec2", {p[0], -p[2]});
}

Term fromAround(const Shape& ring, const Term& around, const Term& p) {
  return ring.dimensions == 2 ? call("vec3", {around, 0.0}) : call("vec3", {around[0], p[1], -around[1]});
}

/// Steps into the copy that is nearest by its angle, and returns its number if that had to be worked out.
Term enterNearestSector(const PlanNode& node, const Term& count, Site& site) {
  const Shape& ring = *node.shape;
  constexpr double mostHalved = 128;
  const double copies = count.constant().value_or(Vec4(infinity)).x, middle = node.window.value().centre.x;
  const Term around = aroundAxis(ring, site.point);
  if (site.base || ring.level >= 0 || copies < 2 || copies > mostHalved) {
    Term number = site.body->hold("copy", call("nearestSector", {around, count, middle}));
    enterSector(ring, number, count, site);
    return number;
  }
  const Term halvings = integer(std::llround(std::ceil(std::log2(copies))));
  const Term flat = site.body->hold("sector", call("intoSector", {around, count, middle, halvings}));
  site.point = site.body->hold("q", fromAround(ring, flat, site.point));
  return {};
}

/// Goes outward from the nearest copy, to either side in turn, while a copy's box could win.
Term writeFan(ShapeWriter& writer, const PlanNode& node, const Term& count, const Site& outside) {
  const Shape& ring = *node.shape;
  const Window& window = node.window.value();
  const Window::Spoke& spoke = window.spoke.value();
  const Envelope& copy = window.copy.envelope;
  Body& body = *outside.body;
  Site site = outside;
  const Term nearest = enterNearestSector(node, count, site);
  const Term fan =
      body.hold("fan", call("Fan", "fanFrom", {aroundAxis(ring, site.point), count, window.centre.x}));
  Term total = site.holdValue(site.surface(nothing()));
  const Term d = site.distanceOf(total), end = body.hold("end", count);

  const std::size_t mark = body.mark();
  body.openFor("i", 0.0, end);
  const Term gap = body.hold(
      "gap", call("fanGap", {fan, window.centre.x, spoke.from, spoke.aside}) / copy.growth + copy.level);
  const Term bar = window.copy.need ? call("clamp", {d, 0.0, neededLevel(*window.copy.need)})
                                    : call("max", {d, copy.level});
  body.openIf(infix(gap, "<=", bar));
  if (nearest) {
    site = outside;
    enterSector(ring, nearest + fan.member("float", "offset"), count, site);
  } else {
    site.point = body.hold("q", fromAround(ring, fan.member("vec2", "p"), outside.point));
  }
  addCopy(writer, node, site, total);
  body.run(call("spread", {fan}));
  body.otherwise();
  body.assign(d, call("min", {d, gap}));
  body.assign(end, 0.0);
  body.close();
  body.close();
  body.release(mark);
  return total;
}

Term writeSectors(ShapeWriter& writer, const PlanNode& node, Site site) {
  const Window& window = node.window.value();
  Body& body = *site.body;
  const Term count = body.named("count", wholeCount(writer.arguments(*node.shape, site)[0]));
  if (window.visit == Window::Visit::Nearest) {
    enterNearestSector(node, count, site);
    return writer.operand(node, site);
  }
  if (window.spoke) return writeFan(writer, node, count, site);
  Term total = site.holdValue(site.surface(nothing()));
  const std::size_t mark = body.mark();
  enterSector(*node.shape, body.openFor("i", 0.0, count), count, site);
  addCopy(writer, node, site, total);
  body.close();
  body.release(mark);
  return total;
}

} // namespace

Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, Site site) {
  const Term p = site.namePoint();
  const std::optional<Fence>& profile = node.window.value().profile;
  if (!profile) return writeSectors(writer, node, site);
  const bool isFlat = node.shape->dimensions == 2;
  const Term place = call("vec2", {call("length", {p.swizzle(isFlat ? "xy" : "xz")}), isFlat ? 0.0 : p[1]});
  Fence fence = *profile;
  if (isFlat) fence.envelope.box = fence.envelope.box.grown({0, infinity, 0});
  return fenced(fence, place, 2, site, [&] { return writeSectors(writer, node, site); });
}

} // namespace sdfc
