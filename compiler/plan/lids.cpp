#include "compiler/plan/lids.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/estimate/sampling.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

/// Evaluations of primitives for the whole scene, which take about a tenth of a second.
constexpr double workBudget = 2e6;
constexpr double evaluationsPerSample = 8, samplesPerPrimitive = 200, fewestSamples = 16;
/// Any sharp cut leaves the field somewhat below the distance. Up to this factor, that only widens penumbras.
constexpr double tolerableShortfall = 5;

/// Looks near the operands' faces for one that the field falls to and rises from.
class LidSearch {
public:
  LidSearch(const Scene& scene, const Instant& instant, double sceneSize)
      : cpu(FieldEvaluator::culled(scene, instant)), size(sceneSize) {}

  /// Whether the field, on some lid, is below `level`.
  bool finds(ShapeId cut, double level, int samples) {
    const std::vector<ShapeId>& operands = cpu.graph[cut].children;
    const Box solid = cpu.bounds.of(operands[0]);
    for (int i = 0; i < samples; ++i)
      if (isOverLid(cut, sampleNear(operands[(i + 1) % operands.size()], solid), level)) return true;
    return false;
  }

private:
  /// Past the face that p is nearest to, the field rises at once, and is far below the distance on the way.
  bool isOverLid(ShapeId cut, Vec3 p, double level) {
    const double d = cpu.field(cut, p);
    if (!(d > 1e-7 * size && d < infinity)) return false;
    const Vec3 rise = gradientOf(cpu, cut, p, d, 1e-3 * d);
    const double slope = glm::length(rise), past = 0.25 * d;
    if (!(slope > 0.3)) return false;
    const auto above = [&](double height) { return p - rise / slope * (d / slope - height); };
    const double near = cpu.field(cut, above(-past)), height = (near - past * std::min(slope, 1.0)) / 2;
    if (!(height > -0.002 * past && height < level)) return false;
    return cpu.field(cut, above(-2 * past)) - near > 0.85 * past * std::min(slope, 1.0) &&
           isBroad(cut, above(height), rise / slope, std::max(tolerableShortfall * height, past)) &&
           (height <= 0 || isClearAround(cut, above(height), tolerableShortfall * height));
  }

  /// Whether the valley at p stays as deep for `reach`, in two directions. Faces that only pass each other
  /// leave a spot or a line.
  bool isBroad(ShapeId id, Vec3 p, Vec3 normal, double reach) {
    const Vec3 side = glm::normalize(glm::cross(normal, unitAxis(std::abs(normal.x) < 0.5 ? 0 : 1)));
    // The mean of the valley's two sides does not change where it only bends.
    const auto level = [&](Vec3 q) {
      return (cpu.field(id, q + reach * normal / 4.0) + cpu.field(id, q - reach * normal / 4.0)) / 2;
    };
    const double here = level(p);
    const auto runsAlong = [&](Vec3 way) {
      return std::min(std::abs(level(p + reach * way) - here), std::abs(level(p - reach * way) - here)) <
             0.003 * reach;
    };
    return runsAlong(side) && runsAlong(glm::cross(normal, side));
  }

  bool isClearAround(ShapeId id, Vec3 p, double radius) {
    for (int i = 0; i < 27; ++i)
      if (const Vec3 way = Vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1); way != Vec3(0))
        for (const double share : {0.4, 0.6, 0.8, 1.0})
          if (cpu.field(id, p + share * radius * glm::normalize(way)) <= 0) return false;
    return true;
  }

  /// A point just inside a shape or one of its parts, most often by a face of that one's own box. An endless
  /// shape is sampled in `frame`.
  Vec3 sampleNear(ShapeId id, const Box& frame) {
    const Shape& shape = cpu.graph[id];
    if (!shape.children.empty() && random() < 0.8) {
      const ShapeId part =
          shape.children[static_cast<std::size_t>(random() * static_cast<double>(shape.children.size()))];
      const ExprRanges::CellScope cells(cpu.bounds.ranges, shape);
      const Vec3 inner = sampleNear(part, cpu.bounds.inward(shape, frame));
      const Box outer = cpu.bounds.outward(shape, {inner, inner});
      if (outer.finite() && maxOf(outer.half()) < 1e-3 * size) return outer.centre();
    }
    Box box = cpu.bounds.of(id);
    if (!box.finite()) box = overlap(box, frame);
    if (box.empty()) return Vec3(0);
    const Vec3 middle = glm::clamp(Vec3(0), box.low, box.high);
    if (!box.finite()) box = overlap(box, Box{middle, middle}.grown(2 * size));
    Vec3 place = 2.0 * random.vector() - 1.0;
    if (random() < 0.5) place *= random();
    const int axis = static_cast<int>(3 * random());
    if (random() < 0.7) place[axis] = std::copysign(1 - std::pow(random(), 4), place[axis]);
    const Vec3 p = box.centre() + place * box.half();
    const double d = cpu.field(id, p);
    return d > 0 && d < infinity
               ? p - gradientOf(cpu, id, p, d, 1e-3 * d) * (d + 0.2 * minOf(box.half()) * random())
               : p;
  }

  FieldEvaluator cpu;
  double size;
  Dice random;
};

/// Lists each cut with the level, in its own units, below which a lid shows.
void findCuts(Bounds& bounds, ShapeId id, double level, std::set<ShapeId>& seen,
              std::map<ShapeId, double>& cuts) {
  const Shape& shape = bounds.graph[id];
  if (shape.primitives < 2 || !seen.insert(id).second) return;
  if (isCombination(shape) && !isUnion(shape)) cuts[id] = level;
  if (shape.is(ops::scale)) level = bounds.operandLevel(id, level);
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  for (const ShapeId child : shape.children) findCuts(bounds, child, level, seen, cuts);
}

} // namespace

std::set<ShapeId> liddedCuts(const Scene& scene, const Look& look) {
  Bounds bounds(scene, {});
  std::set<ShapeId> seen, lidded;
  std::map<ShapeId, double> cuts;
  // A higher lid barely dims even the widest penumbra.
  findCuts(bounds, scene.root, 0.75 * look.widestPenumbra, seen, cuts);
  CpuWork work(scene);
  for (const auto& [cut, level] : cuts) {
    const std::vector<Instant> instants = variedInstants(scene, scene.graph[cut].reads);
    const double affordable =
        workBudget / (static_cast<double>(cuts.size()) * evaluationsPerSample * work.of(cut));
    const double samples = std::min(affordable / static_cast<double>(instants.size()),
                                    samplesPerPrimitive * scene.graph[cut].primitives);
    const auto findsAt = [&, id = cut, below = level](const Instant& instant) {
      return LidSearch(scene, instant, look.size).finds(id, below, static_cast<int>(std::ceil(samples)));
    };
    if (affordable < fewestSamples || std::ranges::any_of(instants, findsAt)) lidded.insert(cut);
  }
  return lidded;
}

} // namespace sdfc
