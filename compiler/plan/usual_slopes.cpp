#include "compiler/plan/usual_slopes.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/plan/cost.hpp"

#include <unordered_set>

namespace sdfc {
namespace {

constexpr int samplesInAll = 192, fewestSamples = 32, evaluationsPerSample = 22;
/// A ray seldom heads straight up the steepest slope, and it steps back if it lands inside.
constexpr double surfaceCovered = 0.95, heightsCovered = 0.85;

bool hasNoise(const Graph& graph, ExprId id, std::unordered_set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (!(expr.reads & reads::point) || !seen.insert(id).second) return false;
  return expr.op == Op::Noise ||
         std::ranges::any_of(expr.args, [&](ExprId arg) { return hasNoise(graph, arg, seen); });
}

/// Samples can miss a narrow spike that the proof has seen. So they may undercut it only by as much as such
/// proofs are known to be loose, which for noise is much.
double leastCredible(const Graph& graph, ExprId formula, double proven) {
  std::unordered_set<ExprId> seen;
  return proven / (hasNoise(graph, formula, seen) ? 8 : 2.5);
}

/// Infinite, and so of no use, unless there are enough values.
double covering(std::vector<double> values, double share) {
  if (values.size() < fewestSamples / 2) return infinity;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

int samplesFor(const std::vector<Instant>& instants) {
  return std::max(fewestSamples, samplesInAll / static_cast<int>(instants.size()));
}

} // namespace

UsualSlopes::UsualSlopes(const Scene& source, Bounds& shapeBounds, double sceneSize)
    : scene(source), bounds(shapeBounds),
      tempered(shapeBounds, [this](ShapeId id, double proven) { return temper(id, proven); }),
      size(sceneSize), work(source) {}

double UsualSlopes::temper(ShapeId id, double proven) {
  const Shape& shape = scene.graph[id];
  const std::uint32_t read = fieldReads(scene.graph, id);
  const bool isUsersWord = shape.args.size() > 1;
  if (isUsersWord || proven < 1.1 || read & (reads::anyCell | reads::column)) return proven;
  if (!measured.contains(id)) {
    const std::vector<Instant> instants = manyInstants(scene, read);
    const double price = (work.of(id) + cost::ofFormulas(scene.graph, shape) / 50) * evaluationsPerSample *
                         samplesFor(instants) * static_cast<double>(instants.size());
    if (price > budget) return proven;
    budget -= price;
    double steepest = 1;
    for (const Instant& instant : instants)
      steepest = std::max(steepest, measure(id, instant, samplesFor(instants)));
    measured[id] = steepest;
  }
  return std::clamp(measured[id], leastCredible(scene.graph, shape.args[0], proven), proven);
}

double UsualSlopes::measure(ShapeId id, const Instant& instant, int samples) {
  FieldEvaluator cpu(scene, instant);
  const Box solid = overlap(cpu.bounds.of(id), bounds.of(id));
  if (solid.empty()) return 1;
  const Box box = finitePart(solid, 4 * std::max(size, finiteSize(solid)));
  const double extent = solid.finite() ? maxOf(solid.half()) : size, step = 1e-4 * extent;
  std::vector<double> slopes;
  for (int i = 0; i < samples; ++i) {
    // Newton's method finds the surface.
    Vec3 p = dice.within(box), rise(0);
    double d = cpu.field(id, p);
    for (int round = 0; round < 5 && (round == 0 || std::abs(d) > 30 * step); ++round) {
      rise = gradientOf(cpu, id, p, d, step);
      p -= rise * (d / std::max(glm::dot(rise, rise), 0.01));
      d = cpu.field(id, p);
    }
    if (!(std::abs(d) < 0.05 * extent)) continue;
    rise = gradientOf(cpu, id, p, d, step);
    double slope = glm::length(rise);
    if (!(slope > 0)) continue;
    for (const double height : {extent / 16, extent / 4, extent})
      slope = std::max(slope, (cpu.field(id, p + height * glm::normalize(rise)) - d) / height);
    slopes.push_back(slope);
  }
  return covering(std::move(slopes), surfaceCovered);
}

double UsualSlopes::ofHeight(ExprId height, ShapeId plane, double proven) {
  const std::uint32_t read = scene.graph[height].reads;
  if (proven == 0 || scene.graph[height].isForeign || read & (reads::anyCell | reads::column) ||
      scene.graph[plane].reads & (reads::anyCell | reads::column))
    return proven;
  const std::vector<Instant> instants = manyInstants(scene, read);
  const double step = 1e-4 * size;
  double steepest = 0;
  for (const Instant& instant : instants) {
    FieldEvaluator cpu(scene, instant);
    const Vec3 up(cpu.value(scene.graph[plane].args[0]));
    std::vector<double> slopes;
    for (int i = 0; i < samplesFor(instants); ++i) {
      // A scene may show only its middle, or reach far out.
      Vec3 p = (2.0 * dice.vector() - 1.0) * size * (i % 2 == 0 ? 1.0 : 8.0);
      p -= up * cpu.field(plane, p);
      const auto at = [&](Vec3 shift) { return cpu.value.at(height, p + shift).x; };
      const Vec3 beside{at({step, 0, 0}), at({0, step, 0}), at({0, 0, step})};
      if (const double slope = glm::length(beside - at(Vec3(0))) / step; slope < infinity)
        slopes.push_back(slope);
    }
    steepest = std::max(steepest, covering(std::move(slopes), heightsCovered));
  }
  return std::clamp(steepest, leastCredible(scene.graph, height, proven), proven);
}

} // namespace sdfc
