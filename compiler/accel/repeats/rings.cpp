// The copies of a radial repeat.
#include "compiler/accel/repeats/copies.hpp"
#include "compiler/shader/bounding_volumes.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// Steps into the copy with this number, which may be any whole number.
void enterSector(const Shape& ring, const Term& number, const Term& count, Scope& scope) {
  const char* rotate = ring.dimensions == 2 ? "rotateZ" : "rotateY";
  if (ring.level >= 0)
    scope.cells[ring.level] =
        scope.body->hold("cell", call("vec3", {call("modulo", {number, count}), 0.0, 0.0}));
  const Term angle = -2 * std::numbers::pi / count * number;
  scope.point = scope.body->hold("q", call(rotate, {scope.point, angle}));
  scope.normal = call(rotate, {scope.normal, angle});
  scope.eye = call(rotate, {scope.eye, angle});
}

/// The point in the plane of a ring's angles.
Term aroundAxis(const Shape& ring, const Term& p) {
  return ring.dimensions == 2 ? p.swizzle("xy") : call("vec2", {p[0], -p[2]});
}

Term fromAround(const Shape& ring, const Term& around, const Term& p) {
  return ring.dimensions == 2 ? call("vec3", {around, 0.0}) : call("vec3", {around[0], p[1], -around[1]});
}

/// Steps into the copy that is nearest by its angle, and returns its number if that had to be worked out.
Term enterNearestSector(const PlanNode& node, const Neighbourhood& neighbourhood, const Term& count,
                        Scope& scope) {
  const Shape& ring = *node.shape;
  constexpr double mostHalved = 128;
  const double copies = count.constant().value_or(Vec4(infinity)).x, middle = neighbourhood.centre.x;
  const Term around = aroundAxis(ring, scope.point);
  if (scope.base || ring.level >= 0 || copies < 2 || copies > mostHalved) {
    Term number = scope.body->hold("copy", call("nearestSector", {around, count, middle}));
    enterSector(ring, number, count, scope);
    return number;
  }
  const Term halvings = integer(std::llround(std::ceil(std::log2(copies))));
  const Term flat = scope.body->hold("sector", call("intoSector", {around, count, middle, halvings}));
  scope.point = scope.body->hold("q", fromAround(ring, flat, scope.point));
  return {};
}

/// Goes outward from the nearest copy, to either side in turn, while a copy's box could win.
Term writeFan(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
              const Term& count, const Scope& outside) {
  const Shape& ring = *node.shape;
  const Neighbourhood::RadialExtent& radial = neighbourhood.radial.value();
  const LevelSetBox& copy = neighbourhood.copy.levelSet;
  Body& body = *outside.body;
  Scope scope = outside;
  const Term nearest = enterNearestSector(node, neighbourhood, count, scope);
  const Term fan = body.hold(
      "fan", call("Fan", "fanFrom", {aroundAxis(ring, scope.point), count, neighbourhood.centre.x}));
  Term total = scope.holdValue(scope.unseen(nothing()));
  const Term d = scope.distanceOf(total), end = body.hold("end", count);

  const std::size_t mark = body.mark();
  body.openFor("i", 0.0, end);
  const Term gap = body.hold(
      "gap",
      call("fanGap", {fan, neighbourhood.centre.x, radial.from, radial.aside}) / copy.growth + copy.level);
  const Term bar = neighbourhood.copy.band ? call("clamp", {d, 0.0, edgeOf(*neighbourhood.copy.band)})
                                           : call("max", {d, copy.level});
  body.openIf(infix(gap, "<=", bar));
  if (nearest) {
    scope = outside;
    enterSector(ring, nearest + fan.member("float", "offset"), count, scope);
  } else {
    scope.point = body.hold("q", fromAround(ring, fan.member("vec2", "p"), outside.point));
  }
  addCopy(writer, node, scope, total);
  body.run(call("spread", {fan}));
  body.otherwise();
  body.assign(d, call("min", {d, gap}));
  body.assign(end, 0.0);
  body.close();
  body.close();
  body.release(mark);
  return total;
}

Term writeSectors(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                  Scope scope) {
  Body& body = *scope.body;
  const Term count = body.named("count", wholeCount(writer.arguments(*node.shape, scope)[0]));
  if (neighbourhood.visit == Neighbourhood::Visit::Nearest) {
    enterNearestSector(node, neighbourhood, count, scope);
    return writer.operand(node, scope);
  }
  if (neighbourhood.radial) return writeFan(writer, node, neighbourhood, count, scope);
  Term total = scope.holdValue(scope.unseen(nothing()));
  const std::size_t mark = body.mark();
  enterSector(*node.shape, body.openFor("i", 0.0, count), count, scope);
  addCopy(writer, node, scope, total);
  body.close();
  body.release(mark);
  return total;
}

} // namespace

Term writeRingCopies(ShapeWriter& writer, const PlanNode& node, const Neighbourhood& neighbourhood,
                     Scope scope) {
  writer.use(Section::Shapes, "accel/repeats/rings");
  const Term p = scope.namePoint();
  const std::optional<BoundingVolume>& profile = neighbourhood.profile;
  if (!profile) return writeSectors(writer, node, neighbourhood, scope);
  const bool isFlat = node.shape->dimensions == 2;
  const Term place = call("vec2", {call("length", {p.swizzle(isFlat ? "xy" : "xz")}), isFlat ? 0.0 : p[1]});
  BoundingVolume boundingVolume = *profile;
  if (isFlat) boundingVolume.levelSet.box = boundingVolume.levelSet.box.grown({0, infinity, 0});
  return bounded(boundingVolume, place, 2, scope,
                 [&] { return writeSectors(writer, node, neighbourhood, scope); });
}

} // namespace sdfc
