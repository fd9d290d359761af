#include "compiler/accel/repeats/neighbourhood.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/analysis/symmetry.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/scene/rotation.hpp"
#include "compiler/source/problem.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {
namespace {

/// For a level beyond this many spacings, the copies to visit are found from the nearest one's field.
constexpr double widestMargin = 4;

bool differsByCell(const Graph& graph, const Shape& repeat) {
  return repeat.level >= 0 && fieldReads(graph, repeat.child()) & reads::cell(repeat.level);
}

/// A copy that mirrors itself has its neighbour for its image in the wall between them. So it decides alone
/// in its cell if it leans into that.
bool nearestDecides(Bounds& bounds, const Shape& repeat, Vec3 centre) {
  if (differsByCell(bounds.graph, repeat)) return false;
  const ShapeId copy = repeat.child();
  const Range sizes = bounds.ranges.of(repeat.args[0]);
  if (repeat.is(ops::repeatRadial)) {
    const Vec3 axis = radialAxis(repeat.dimensions);
    const auto wallAt = [&](double angle) {
      return HalfSpace{turned(turnAbout(axis, centre.x + angle), glm::cross(axis, unitAxis(0))), 0};
    };
    // It is within each wider sector if it is within the narrowest and the widest.
    const double narrowest = std::numbers::pi / std::max(std::floor(sizes[0].high), 2.0);
    return isSymmetric(bounds, copy, wallAt(0)) && leansInto(bounds, copy, wallAt(narrowest)) &&
           leansInto(bounds, copy, wallAt(std::numbers::pi / 2));
  }
  for (int i = 0; i < 3; ++i) {
    const HalfSpace middle{unitAxis(i), centre[i]},
        wall{unitAxis(i), centre[i] + sizes[i].leastMagnitude() / 2};
    if (repeatsAlong(bounds.graph, repeat, i) &&
        !(isSymmetric(bounds, copy, middle) && leansInto(bounds, copy, wall)))
      return false;
  }
  return true;
}

/// A box as a radial repeat sees it: x and y lie in the plane of its angles.
Box acrossAxis(const Box& box, int dimensions) {
  if (dimensions == 2) return box;
  return {{box.low.x, -box.high.z, box.low.y}, {box.high.x, -box.low.z, box.high.y}};
}

/// Leaves none for a copy that lies all round the axis.
void findRadialExtent(const Box& box, Neighbourhood& neighbourhood) {
  const Vec2 along(std::cos(neighbourhood.centre.x), std::sin(neighbourhood.centre.x));
  double from = infinity, to = -infinity, aside = 0;
  for (const Vec2 corner :
       {Vec2(box.low), Vec2(box.low.x, box.high.y), Vec2(box.high.x, box.low.y), Vec2(box.high)}) {
    if (!(glm::length(corner) < infinity)) return;
    from = std::min(from, glm::dot(corner, along));
    to = std::max(to, glm::dot(corner, along));
    aside = std::max({aside, std::abs(corner.y * along.x - corner.x * along.y), -from});
  }
  if (-from > 0.8 * to) return;
  neighbourhood.radial = {from > 0 ? roundedDown(from) : -roundedUp(-from), roundedUp(aside)};
  LevelSetBox& copy = neighbourhood.copy.levelSet;
  copy.growth = roundedUp(copy.growth * (std::abs(along.x) + std::abs(along.y)));
}

/// Around a ring's copies, by the distance from the axis and the height.
Box profileOf(Bounds& bounds, const Shape& ring, double level) {
  const Box box = bounds.of(ring.child(), level);
  if (box.empty()) return box;
  const Box across = acrossAxis(box, ring.dimensions);
  const double inner = glm::length(glm::max(glm::max(Vec2(across.low), -Vec2(across.high)), 0.0));
  const double outer = bounds.radius(ring.child(), ring.dimensions == 2 ? 2 : 1, level);
  return {{std::min(inner, outer), across.low.z, 0}, {outer, across.high.z, 0}};
}

Vec3 centreOf(const Box& solid, const Shape& repeat) {
  const double size = finiteSize(solid);
  if (!(size > 0)) return Vec3(0);
  Vec3 centre = (repeat.is(ops::repeat) ? solid : acrossAxis(solid, repeat.dimensions)).centre();
  for (int i = 0; i < 3; ++i)
    if (!(std::abs(centre[i]) > 1e-9 * size && std::abs(centre[i]) < infinity)) centre[i] = 0;
  return repeat.is(ops::repeat) ? centre : Vec3(std::atan2(centre.y, centre.x), 0, 0);
}

/// The margin round a copy's box for an average step.
double usualMargin(const Neighbourhood& neighbourhood) {
  return neighbourhood.copy.band
             ? neighbourhood.copy.levelSet.growth * usualLevel(*neighbourhood.copy.band, neighbourhood.level)
             : 0;
}

struct Spacing {
  double tightest;
  bool hasMany;
};

/// It refuses what is repeated without end and has no bounds.
Spacing spacingOf(Bounds& bounds, ShapeId id, const Box& solid) {
  const Shape& repeat = bounds.graph[id];
  const Range spacing = bounds.ranges.of(repeat.args[0]), counts = bounds.ranges.of(repeat.args[1]);
  double tightest = infinity, copies = 1;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(bounds.graph, repeat, i)) continue;
    tightest = std::min(tightest, spacing[i].magnitude());
    copies *= counts[i].high;
    if (counts[i].high == infinity && !solid.empty() && solid.high[i] - solid.low[i] == infinity)
      throw CompileError(
          bounds.graph.origin(id).span,
          fmt::format("this repeats, without end, a shape that has no bounds along {}", "xyz"[i]),
          "set that spacing to 0, give a `count`, or keep the shape and its motion within limits");
  }
  return {tightest < infinity ? tightest : 0, copies > 64};
}

} // namespace

std::optional<double> constantComponent(const Graph& graph, ExprId id, int axis) {
  const Expr& vector = graph[id];
  if (vector.op == Op::Vector && vector.args.size() == 3)
    return constantComponent(graph, vector.args[axis], 0);
  return vector.op == Op::Constant ? std::optional(vector.value[axis]) : std::nullopt;
}

bool repeatsAlong(const Graph& graph, const Shape& repeat, int axis) {
  return axis < repeat.dimensions && constantComponent(graph, repeat.args[0], axis) != 0 &&
         constantComponent(graph, repeat.args[1], axis) != 1;
}

double clearanceAlong(const Graph& graph, const Shape& repeat, const Box& copy, int axis) {
  const double spacing = constantComponent(graph, repeat.args[0], axis).value_or(0);
  return roundedDown(std::fmax((spacing - (copy.high[axis] - copy.low[axis])) / 2, 0));
}

Neighbourhood planNeighbourhood(Bounds& bounds, bool isOptimized, bool isLayered, ShapeId id, double level,
                                const std::optional<NarrowBand>& band) {
  const Shape& repeat = bounds.graph[id];
  const bool isRadial = repeat.is(ops::repeatRadial);
  const auto inCells = [&](const auto& work) {
    const ExprRanges::CellScope cells(bounds.ranges, repeat);
    return work();
  };
  const auto copyAt = [&](double at) { return inCells([&] { return bounds.of(repeat.child(), at); }); };
  const Box solid = copyAt(0);
  Neighbourhood neighbourhood{.visit = Neighbourhood::Visit::Nearest, .copy = {{solid}}, .level = level};
  isOptimized &= !isLayered;
  if (!isRadial && !isLayered && nearestDecides(bounds, repeat, Vec3(0))) return neighbourhood;

  const Spacing spacing = isRadial ? Spacing{finiteSize(solid), false} : spacingOf(bounds, id, solid);
  // A step near the neighbourhood's edge is as short as the level, so the level is not left tiny.
  const double widened = roundedUp(std::max(level, spacing.tightest / 8));
  neighbourhood.centre = centreOf(solid, repeat);
  if (isRadial && band) {
    neighbourhood.profile = boundingVolumeAround(
        [&](double at) { return inCells([&] { return profileOf(bounds, repeat, at); }); }, *band, level);
    if (neighbourhood.profile && neighbourhood.profile->levelSet.box.low.x <= 0)
      neighbourhood.profile->levelSet.box.low.x = -infinity;
  }
  if (isOptimized && nearestDecides(bounds, repeat, neighbourhood.centre)) return neighbourhood;

  if (spacing.hasMany && !isLayered && level > widestMargin * spacing.tightest && !solid.empty()) {
    double growth = 1;
    for (const double at : {0.1, 1.0, 24.0})
      growth = std::fmax(growth, growthBetween(solid, copyAt(at * spacing.tightest), at * spacing.tightest));
    neighbourhood.visit = Neighbourhood::Visit::Search;
    neighbourhood.copy = {{roundedOutward(solid), 0, roundedUp(std::min(growth, 1e6))}};
    neighbourhood.all = roundedOutward(bounds.outward(repeat, solid));
    neighbourhood.isEuclidean = isDistance(bounds.graph, repeat.child());
    return neighbourhood;
  }

  neighbourhood.visit = Neighbourhood::Visit::Near;
  neighbourhood.level = widened;
  neighbourhood.copy = boundingVolumeOf(
      band ? levelSetBoxOf(copyAt, widened) : LevelSetBox{copyAt(widened), widened}, band, widened / 2);
  LevelSetBox& copy = neighbourhood.copy.levelSet;
  if (copy.box.empty()) copy.box = Box::around(Vec3(0));
  neighbourhood.all = roundedOutward(bounds.outward(repeat, copy.box));
  if (isRadial) {
    if (!isLayered) findRadialExtent(acrossAxis(copy.box, repeat.dimensions), neighbourhood);
    return neighbourhood;
  }
  double clearance = infinity;
  for (int i = 0; i < 3; ++i)
    if (repeatsAlong(bounds.graph, repeat, i))
      clearance = std::min(clearance, clearanceAlong(bounds.graph, repeat, copy.box, i));
  if (neighbourhood.copy.band && isOptimized && clearance > 0 &&
      bounds.graph[repeat.child()].primitives <= 16 && !bounds.graph[repeat.child()].isForeign)
    neighbourhood.visit = Neighbourhood::Visit::NearestFirst;
  if (isOptimized && clearance > copy.growth * (widened - copy.level))
    neighbourhood.visit = Neighbourhood::Visit::Spaced;
  return neighbourhood;
}

double copiesVisited(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood) {
  constexpr double mostAlongAnAxis = 64;
  if (neighbourhood.visit == Neighbourhood::Visit::Search) return mostAlongAnAxis;
  if (neighbourhood.visit != Neighbourhood::Visit::Near) return neighbourhood.writings() == 2 ? 1.3 : 1;
  const Range counts = bounds.ranges.of(repeat.args.back());
  const Box copy = neighbourhood.copy.levelSet.box.grown(usualMargin(neighbourhood));
  if (repeat.is(ops::repeatRadial)) {
    const double radius =
        glm::length(Vec2(acrossAxis(neighbourhood.copy.levelSet.box, repeat.dimensions).reach()));
    const double angle = neighbourhood.radial
                             ? 3 * (neighbourhood.radial->aside + usualMargin(neighbourhood) / 2) / radius
                             : infinity;
    return std::clamp(std::fmin(angle / (2 * std::numbers::pi), 1) * counts[0].high, 1.0, mostAlongAnAxis);
  }
  double copies = 1;
  for (int i = 0; i < 3; ++i)
    if (repeatsAlong(bounds.graph, repeat, i)) {
      const double across = (copy.high[i] - copy.low[i]) / bounds.ranges.of(repeat.args[0])[i].magnitude();
      copies *= std::fmax(std::fmin(across, std::min(counts[i].high, mostAlongAnAxis)), 1);
    }
  return copies;
}

Box cellOf(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood) {
  if (repeat.is(ops::repeatRadial))
    return neighbourhood.visit == Neighbourhood::Visit::Near && !neighbourhood.radial ? neighbourhood.all
                                                                                      : Box{};
  if (neighbourhood.visit == Neighbourhood::Visit::Search) return {};
  Box cell = neighbourhood.copy.levelSet.box.grown(neighbourhood.level / 4);
  for (int i = 0; i < 3 && !cell.empty(); ++i) {
    if (!repeatsAlong(bounds.graph, repeat, i)) continue;
    const double half = bounds.ranges.of(repeat.args[0])[i].magnitude() / 2;
    cell.low[i] = std::min(cell.low[i], neighbourhood.centre[i] - half);
    cell.high[i] = std::max(cell.high[i], neighbourhood.centre[i] + half);
  }
  return cell;
}

} // namespace sdfc
