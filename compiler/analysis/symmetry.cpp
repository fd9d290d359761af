#include "compiler/analysis/symmetry.hpp"

#include "compiler/scene/rotation.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace sdfc {
namespace {

constexpr double dust = 1e-9;
/// Shared shapes could make a walk very long.
constexpr double mostNodes = 2000;

std::optional<int> axisOf(Vec3 normal) {
  for (int axis = 0; axis < 3; ++axis)
    if (isParallel(normal, unitAxis(axis))) return axis;
  return std::nullopt;
}

bool holdsAxis(const Shape& shape, Vec3 normal) {
  return std::abs(glm::dot(normal, radialAxis(shape.dimensions))) < dust;
}

/// A plane as an operand sees it. A moving operand sees many offsets.
struct InnerPlane {
  Vec3 normal;
  Interval offset;
};

/// For an operator that commutes with the reflection, wherever the plane lies.
std::optional<InnerPlane> carriedInward(Ranges ranges, const HalfSpace& plane) {
  const Shape& shape = ranges.shape;
  if (const auto transform = shape.op->affine(ranges)) {
    const Vec3 normal = plane.normal * transform->linear;
    if (!isParallel(normal, glm::inverse(transform->linear) * plane.normal)) return std::nullopt;
    const Interval offset =
        Interval::at(plane.offset) - extentAlong(ranges.offsetsOf(*transform), plane.normal);
    return InnerPlane{glm::normalize(normal), offset / Interval::at(glm::length(normal))};
  }
  const bool isAbout =
      shape.is(ops::rotate) && ranges[0].single() && isParallel(ranges[0].box().low, plane.normal);
  const bool isAcross = shape.is(ops::extrude) && std::abs(plane.normal.z) < dust;
  const bool isLevel = shape.is(ops::revolve) && axisOf(plane.normal) == 1;
  const bool isPointwise = isCombination(shape) || isPaint(shape) || shape.is(ops::offset) ||
                           shape.op->hollows || shape.is(ops::morph) || shape.is(ops::choice);
  if (!isAbout && !isAcross && !isLevel && !isPointwise) return std::nullopt;
  return InnerPlane{plane.normal, Interval::at(plane.offset)};
}

/// Whether the primitive is the points within some radius of its `Point` arguments' curve, and those all
/// pass.
template <class Test>
bool hasSpineWhere(Ranges ranges, Vec3 normal, const Test& holds) {
  int points = 0;
  for (int i = 0; const PrimitiveParameter& parameter : ranges.shape.primitive->parameters) {
    if (parameter.type == PrimitiveParameter::Type::Point &&
        (++points, !holds(extentAlong(ranges[i].box(), normal))))
      return false;
    ++i;
  }
  return points > 0;
}

/// For planes through the origin.
bool isEven(const Shape& shape, Vec3 normal) {
  const Primitive& formula = *shape.primitive;
  const std::optional<int> axis = axisOf(normal);
  return (axis && (formula.growsOutward || formula.evenAlong.find("xyz"[*axis]) != std::string_view::npos)) ||
         (formula.isRound && holdsAxis(shape, normal)) || formula.name == "sphere";
}

bool isSymmetricPrimitive(Ranges ranges, const HalfSpace& plane) {
  const auto isOnPlane = [&](Interval x) { return (x - Interval::at(plane.offset)).magnitude() < dust; };
  if (hasSpineWhere(ranges, plane.normal, isOnPlane)) return true;
  const std::optional<int> axis = axisOf(plane.normal);
  if (ranges.shape.name() != "polygon" || !axis) return isOnPlane({}) && isEven(ranges.shape, plane.normal);

  std::vector<Vec2> corners;
  for (int i = 0; i < std::ssize(ranges.shape.args); ++i) {
    if (!ranges[i].single()) return false;
    corners.emplace_back(Vec3(ranges[i].ends().low) - plane.offset * plane.normal);
  }
  return areMirrored(corners, *axis);
}

/// For planes through the origin.
bool isSymmetricRepeat(Ranges ranges, Vec3 normal) {
  const Shape& repeat = ranges.shape;
  const auto copyMirrors = [&](Vec3 own) { return isSymmetric(ranges.bounds, repeat.child(), {own, 0}); };
  if (repeat.level >= 0 && fieldReads(ranges.bounds.graph, repeat.child()) & reads::cell(repeat.level))
    return false;
  if (repeat.is(ops::repeat)) return axisOf(normal) && copyMirrors(normal);

  const Vec3 axis = radialAxis(repeat.dimensions);
  if (isParallel(normal, axis)) return copyMirrors(normal);
  // Copies that mirror themselves about X have a plane at every half sector from there.
  const Vec3 side = glm::cross(axis, unitAxis(0));
  const double angle = std::atan2(-normal.x, glm::dot(normal, side));
  const double halves = angle * std::max(std::floor(ranges.number(0).low), 1.0) / std::numbers::pi;
  const bool isAtHalf =
      isParallel(normal, side) || (ranges[0].single() && std::abs(halves - std::round(halves)) < dust);
  return holdsAxis(repeat, normal) && isAtHalf && copyMirrors(side);
}

bool isFlipOf(Ranges flip, ShapeId other, const HalfSpace& plane) {
  return flip.shape.is(ops::flip) && flip.shape.child() == other && std::abs(plane.offset) < dust &&
         flip[0].single() && isParallel(flip[0].box().low, plane.normal);
}

} // namespace

bool isSymmetric(Bounds& bounds, ShapeId id, const HalfSpace& plane) {
  const Shape& shape = bounds.graph[id];
  const Ranges ranges{bounds, shape};
  if (shape.nodes > mostNodes) return false;
  if (shape.primitive) return isSymmetricPrimitive(ranges, plane);

  const auto hasTwin = [&](ShapeId a) {
    return shape.is(ops::unite) && std::ranges::any_of(shape.children, [&](ShapeId b) {
             return isFlipOf({bounds, bounds.graph[a]}, b, plane) ||
                    isFlipOf({bounds, bounds.graph[b]}, a, plane);
           });
  };
  if (const auto inner = carriedInward(ranges, plane))
    return inner->offset.single() && std::ranges::all_of(shape.children, [&](ShapeId child) {
             return hasTwin(child) || isSymmetric(bounds, child, {inner->normal, inner->offset.low});
           });

  if (!(std::abs(plane.offset) < dust)) return false;
  if (isRepeat(shape)) return isSymmetricRepeat(ranges, plane.normal);
  if (shape.is(ops::extrude)) return axisOf(plane.normal) == 2;
  if (shape.is(ops::revolve)) return holdsAxis(shape, plane.normal);
  if (shape.is(ops::symmetry) && ranges[0].single()) {
    const Vec3 own = ranges[0].box().low;
    return isParallel(own, plane.normal) ||
           (std::abs(glm::dot(own, plane.normal)) < dust && isSymmetric(bounds, shape.child(), plane));
  }
  return shape.op->keepsGrowth && axisOf(plane.normal) && isSymmetric(bounds, shape.child(), plane);
}

bool leansInto(Bounds& bounds, ShapeId id, const HalfSpace& side) {
  const Shape& shape = bounds.graph[id];
  const Ranges ranges{bounds, shape};
  if (shape.nodes > mostNodes) return false;
  const auto isWithin = [&](Interval x) { return x.high <= side.offset + dust; };
  const auto holdsLevel = [&](ShapeId solid, double level) {
    return isWithin(extentAlong(bounds.of(solid, level), side.normal));
  };
  if (shape.primitive) {
    // A distance is no greater from the side that holds the solid, or the curve that it is grown from.
    if (shape.primitive->isExact && holdsLevel(id, 0)) return true;
    return (shape.primitive->growsOutward && isEven(shape, side.normal) && isWithin({})) ||
           (shape.primitive->isExact && hasSpineWhere(ranges, side.normal, isWithin));
  }
  if (isCut(shape)) {
    // Beyond the plane, the solid's own field is above all that a cutter could raise it to.
    double deepest = 0;
    for (const ShapeId cutter : std::span(shape.children).subspan(1))
      deepest = std::max(deepest, -bounds.field(cutter, {Box::everything()}).low);
    return !isBlend(shape) && holdsLevel(shape.child(), deepest) && leansInto(bounds, shape.child(), side);
  }
  if (shape.is(ops::extrude) && axisOf(side.normal) == 2) return isWithin({});
  if (const auto inner = shape.op->hollows ? std::nullopt : carriedInward(ranges, side))
    return std::ranges::all_of(shape.children, [&](ShapeId child) {
      return leansInto(bounds, child, {inner->normal, inner->offset.low});
    });
  // What stretches an operand about the origin keeps it growing from there.
  const auto growsFromOrigin = [&] {
    return leansInto(bounds, shape.child(), {side.normal, 0}) &&
           leansInto(bounds, shape.child(), {-side.normal, 0});
  };
  return shape.op->keepsGrowth && !shape.is(ops::extrude) && axisOf(side.normal) && isWithin({}) &&
         growsFromOrigin();
}

bool areMirrored(std::span<const Vec2> corners, int axis) {
  const std::size_t count = corners.size();
  const auto mirrorsFrom = [&](std::size_t start) {
    for (std::size_t i = 0; i < count; ++i) {
      Vec2 image = corners[(start + count - i) % count];
      image[axis] = -image[axis];
      if (glm::distance(image, corners[i]) > dust * glm::length(image)) return false;
    }
    return true;
  };
  for (std::size_t start = 0; start < count; ++start)
    if (mirrorsFrom(start)) return true;
  return false;
}

} // namespace sdfc
