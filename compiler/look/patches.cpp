#include "compiler/look/patches.hpp"

#include "compiler/estimate/sampling.hpp"

#include <glm/mat3x3.hpp>

#include <numbers>

namespace sdfc {
namespace {

struct Sample {
  Vec3 point, radiance;
  double area;
};

/// Halves the cells that the surface may cross, thinning them out evenly as they grow many.
std::vector<Sample> samplesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, std::size_t most) {
  constexpr int halvings = 10;
  // Off centre, lest a flat face fall on the cells' own.
  double side = 2.13 * maxOf(box.half()), weight = 1;
  Dice dice;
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
  // The area needs many cells, and the fit few.
  const std::size_t skip = cells.size() / 2000 + 1;
  weight *= static_cast<double>(skip);
  for (std::size_t i = 0; i < cells.size(); i += skip) {
    const Vec3 cell = cells[i];
    const Vec3 gradient = gradientOf(cpu, id, cell, cpu.field(id, cell), side / 4);
    const double slope = glm::length(gradient);
    if (!(slope > 0 && slope < infinity)) continue;
    const Vec3 radiance = cpu.graph[id].painted
                              ? Vec3(cpu.material(id, cell, gradient / slope)[indexOf(Channel::Emission)])
                              : Vec3(1);
    if (maxOf(radiance) > 0) samples.push_back({cell, radiance, weight * side * side * slope});
  }
  return samples;
}

/// The longest first.
std::array<Vec3, 3> principalAxes(const glm::dmat3& spread) {
  const double size = spread[0][0] + spread[1][1] + spread[2][2] + 1e-300;
  Vec3 first(0.48, 0.6, 0.64), second(0.8, -0.6, 0.07);
  for (int i = 0; i < 60; ++i) {
    first = glm::normalize(spread * first / size + 1e-6 * first);
    second = spread * second / size + 1e-6 * second;
    second = glm::normalize(second - glm::dot(second, first) * first);
  }
  return {first, second, glm::cross(first, second)};
}

/// The mean area that an ellipsoid shows, by Thomsen's formula.
double meanShown(Vec3 half) {
  const Vec3 powers = glm::pow(half * Vec3(half.y, half.z, half.x), Vec3(1.6));
  return std::numbers::pi * std::pow((powers.x + powers.y + powers.z) / 3, 1 / 1.6);
}

struct Cluster {
  std::span<Sample> samples;
  Patch patch;
  double area = 0;
  Vec3 half{0};

  Cluster(std::span<Sample> own, bool encloses) : samples(own) {
    for (const Sample& sample : samples) area += sample.area;
    Vec3 mean(0);
    for (const Sample& sample : samples) {
      mean += sample.point * (sample.area / area);
      patch.radiance += sample.radiance * (sample.area / area);
    }
    glm::dmat3 spread(0);
    for (const Sample& sample : samples)
      for (int i = 0; i < 3; ++i) spread[i] += (sample.point - mean) * (sample.point - mean)[i] * sample.area;
    const std::array<Vec3, 3> axes = principalAxes(spread);
    const glm::dmat3 frame(axes[0], axes[1], axes[2]);
    Box box;
    for (const Sample& sample : samples) box = hull(box, {sample.point * frame, sample.point * frame});
    patch.centre = frame * box.centre();
    // The samples stop short of the edge by some of their spacing.
    half = box.half() + 0.2 * std::sqrt(area / static_cast<double>(samples.size()));
    if (encloses) enclose(frame);
    for (int i = 0; i < 3; ++i) patch.axes.at(i) = axes.at(i) * half[i];
    patch.fill = area / 4 / meanShown(half);
  }

  /// Round a flat box, a plumper ellipsoid is the smaller.
  void enclose(const glm::dmat3& frame) {
    Vec3 best(infinity);
    for (const Vec3 shape : {half, half * Vec3(1, 1, 2), half * Vec3(1, 1, 4)}) {
      double scale = 1;
      for (const Sample& sample : samples)
        scale = std::max(scale, 1.03 * glm::length((sample.point - patch.centre) * frame / shape));
      if (meanShown(scale * shape) < meanShown(best)) best = scale * shape;
    }
    half = best;
  }

  double needOfSplitting(const PatchLimits& limits) const {
    constexpr std::size_t fewSamples = 24;
    const bool isBall = minOf(half) > 0.85 * maxOf(half) && patch.fill > 0.7 && patch.fill < 1.15;
    if (samples.size() < fewSamples || isBall) return 0;
    return area * (std::max(maxOf(half) / limits.reach, limits.encloses ? 0.36 / patch.fill : 0) - 1);
  }

  /// Keeps one half, and gives the other.
  Cluster split(bool encloses) {
    const auto middle = std::stable_partition(samples.begin(), samples.end(), [&](const Sample& sample) {
      return glm::dot(sample.point - patch.centre, patch.axes[0]) < 0;
    });
    const Cluster other({middle, samples.end()}, encloses);
    *this = Cluster({samples.begin(), middle}, encloses);
    return other;
  }
};

} // namespace

std::vector<Patch> patchesOf(FieldEvaluator& cpu, ShapeId id, const Box& box, const PatchLimits& limits) {
  const double affordable = 5e4 * limits.most / 32 / cpu.graph[id].primitives;
  std::vector<Sample> samples =
      samplesOf(cpu, id, box, static_cast<std::size_t>(std::clamp(affordable, 100.0, 16000.0)));
  if (samples.empty()) return {};
  std::vector clusters{Cluster(samples, limits.encloses)};
  while (std::ssize(clusters) < limits.most) {
    Cluster& worst = *std::ranges::max_element(
        clusters, {}, [&](const Cluster& cluster) { return cluster.needOfSplitting(limits); });
    if (worst.needOfSplitting(limits) <= 0) break;
    clusters.push_back(worst.split(limits.encloses));
  }
  std::vector<Patch> patches;
  patches.reserve(clusters.size());
  for (const Cluster& cluster : clusters) patches.push_back(cluster.patch);
  return patches;
}

} // namespace sdfc
