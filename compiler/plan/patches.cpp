#include "compiler/plan/patches.hpp"

#include "compiler/plan/sampling.hpp"
#include "compiler/scene/rotation.hpp"

#include <glm/mat3x3.hpp>

#include <numbers>

namespace sdfc {
namespace {

struct Sample {
  Vec3 point, normal, radiance;
  double area;
};

/// Halves the cells that the surface may cross, thinning them out evenly as they grow many.
std::vector<Sample> samplesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, std::size_t most) {
  constexpr int halvings = 10;
  // Off centre, lest a flat face fall on the cells' own.
  double side = 2.13 * maxOf(box.half()), weight = 1;
  std::vector cells{box.centre() + 0.0137 * side};
  for (int level = 0; level < halvings; ++level) {
    side /= 2;
    std::vector<Vec3> finer;
    for (const Vec3 cell : cells)
      for (int i = 0; i < 8; ++i) finer.push_back(cell + side * (Vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5));
    const std::vector<double> fields = cpu.fields(id, finer);
    const double reach = (level + 1 < halvings ? 1.1 : 0.5) * side;
    const auto isNear = [&](double d) { return std::abs(d) < reach; };
    const double kept = std::min(
        static_cast<double>(most) / (1e-9 + static_cast<double>(std::ranges::count_if(fields, isNear))), 1.0);
    // The cells are in Morton's order, so taking one from each run spreads them out.
    Dice dice;
    cells.clear();
    double passed = 0, next = dice();
    for (std::size_t i = 0; i < finer.size(); ++i) {
      if (!isNear(fields[i]) || (passed += kept) <= next) continue;
      cells.push_back(finer[i]);
      next = static_cast<double>(cells.size()) + dice();
    }
    weight /= kept;
  }

  std::vector<Sample> samples;
  for (const Vec3 cell : cells) {
    const Vec3 gradient = gradientOf(cpu, id, cell, cpu.field(id, cell), side / 4);
    const double slope = glm::length(gradient);
    if (!(slope > 0 && slope < infinity)) continue;
    const Vec3 radiance = cpu.graph[id].painted
                              ? Vec3(cpu.material(id, cell, gradient / slope)[indexOf(Channel::Emission)])
                              : Vec3(1);
    if (maxOf(radiance) > 0)
      samples.push_back({cell, gradient / slope, radiance, weight * side * side * slope});
  }
  return samples;
}

Vec3 strongestAxis(const glm::dmat3& spread) {
  Vec3 axis(0.48, 0.6, 0.64);
  for (int i = 0; i < 40; ++i) axis = glm::normalize(spread * axis + 1e-9 * axis);
  return axis;
}

struct Cluster {
  std::span<Sample> samples;
  Patch patch;
  double area = 0;

  explicit Cluster(std::span<Sample> own) : samples(own) {
    Box box;
    for (const Sample& sample : samples) {
      box = hull(box, {sample.point, sample.point});
      area += sample.area;
    }
    patch.centre = box.centre();
    glm::dmat3 normals(0);
    for (const Sample& sample : samples) {
      patch.radius = std::max(patch.radius, glm::distance(sample.point, patch.centre));
      patch.radiance += sample.radiance * (sample.area / area);
      for (int i = 0; i < 3; ++i) normals[i] += sample.normal * sample.normal[i] * (sample.area / area);
    }
    const Vec3 widest = strongestAxis(normals), narrowest = strongestAxis(glm::dmat3(1) - normals);
    const double most = shown(widest), least = shown(narrowest);
    const Vec3 third = glm::cross(widest, narrowest);
    const double middle = glm::length(third) > 0.5 ? shown(glm::normalize(third)) : most;
    const bool isPanel = most - middle > middle - least;
    patch.axis = isPanel ? widest : narrowest;
    patch.along = isPanel ? most : least;
    patch.across = (middle + (isPanel ? least : most)) / 2;
    // The samples stop short of the edge by about their spacing.
    patch.radius += 0.3 * std::sqrt(area / static_cast<double>(samples.size()));
  }

  double shown(Vec3 from) const {
    double sum = 0;
    for (const Sample& sample : samples) sum += sample.area * std::abs(glm::dot(sample.normal, from)) / 2;
    return sum;
  }

  double needOfSplitting(const PatchLimits& limits) const {
    constexpr std::size_t fewSamples = 8;
    const double ball = std::numbers::pi * patch.radius * patch.radius;
    if (patch.radius < limits.leastRadius || samples.size() < fewSamples) return 0;
    return area * (ball - limits.slack * std::max(patch.along, patch.across));
  }

  /// Keeps one half, and gives the other.
  Cluster split() {
    Vec3 reach(0);
    for (const Sample& sample : samples) reach = glm::max(reach, glm::abs(sample.point - patch.centre));
    const int axis = reach.x == maxOf(reach) ? 0 : reach.y == maxOf(reach) ? 1 : 2;
    const auto middle = std::stable_partition(samples.begin(), samples.end(), [&](const Sample& sample) {
      return sample.point[axis] < patch.centre[axis];
    });
    const Cluster other({middle, samples.end()});
    *this = Cluster({samples.begin(), middle});
    return other;
  }
};

} // namespace

std::vector<Patch> patchesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, const PatchLimits& limits) {
  const double affordable = 3e4 * limits.most / 32 / cpu.graph[id].primitives;
  std::vector<Sample> samples =
      samplesOf(cpu, id, box, static_cast<std::size_t>(std::clamp(affordable, 100.0, 2000.0)));
  if (samples.empty()) return {};
  std::vector clusters{Cluster(samples)};
  while (std::ssize(clusters) < limits.most) {
    Cluster& worst = *std::ranges::max_element(
        clusters, {}, [&](const Cluster& cluster) { return cluster.needOfSplitting(limits); });
    if (worst.needOfSplitting(limits) <= 0) break;
    clusters.push_back(worst.split());
  }
  std::vector<Patch> patches;
  patches.reserve(clusters.size());
  for (const Cluster& cluster : clusters) patches.push_back(cluster.patch);
  return patches;
}

} // namespace sdfc
