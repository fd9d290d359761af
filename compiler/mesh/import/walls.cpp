// A patch that the sky sees from one side faces that way. The others take the sides that leave the least
// length of edge unmatched, since the bounds of a solid have none.
#include "compiler/mesh/import/walls.hpp"

#include "compiler/mesh/import/nearest.hpp"
#include "compiler/mesh/import/pieces.hpp"
#include "compiler/mesh/parallel.hpp"

#include <numeric>
#include <optional>
#include <random>

namespace sdfc {
namespace {

constexpr float lift = 0.02F;

/// The side that a patch must have, if its surroundings settle that.
std::optional<int> evidentSide(const TriangleMesh& mesh, const SurfacePatch& patch, const Nearest& nearest) {
  std::vector<double> areas;
  for (const std::uint32_t t : patch.triangles) {
    const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
    areas.push_back((areas.empty() ? 0 : areas.back()) + glm::length(glm::cross(b - a, c - a)));
  }
  std::minstd_rand dice(patch.triangles[0] + 1);
  dice.discard(2);
  const auto share = [&] { return static_cast<float>(dice() % 4096) / 4096; };
  const int rays = static_cast<int>(std::clamp(areas.back(), 24.0, 256.0));
  int front = 0, back = 0;
  std::vector<std::pair<glm::vec3, glm::vec3>> spots;
  for (int ray = 0; ray < rays; ++ray) {
    const auto index = std::ranges::lower_bound(areas, areas.back() * (ray + 0.5) / rays) - areas.begin();
    const TriangleCorners t = mesh.cornersOf(mesh.triangles[patch.triangles[index]]);
    const float across = share(), along = std::sqrt(share()), height = 2 * share() - 1,
                angle = 6.2831853F * share();
    const glm::vec3 normal = unitNormalOf(t), spot = glm::mix(t[0], glm::mix(t[1], t[2], across), along);
    const float ring = std::sqrt(1 - height * height);
    const glm::vec3 way = normal + 0.99F * glm::vec3(ring * std::cos(angle), ring * std::sin(angle), height);
    front += nearest.crosses(spot + normal * lift, spot + glm::normalize(way) * 2048.0F) ? 0 : 1;
    back += nearest.crosses(spot - normal * lift, spot - glm::normalize(way) * 2048.0F) ? 0 : 1;
    spots.emplace_back(spot + normal * lift, way - normal);
  }
  const int more = std::max(front, back), fewer = std::min(front, back);
  if (10 * more >= rays && 2 * fewer <= more) return front > back ? 1 : -1;
  if (patch.branches || patch.isTwoFaced) return std::nullopt;
  // A loose piece of a cavity's wall, or of a deep fold, has air before it, which no ray finds wrapped.
  const auto wrapped = std::ranges::count_if(
      spots, [&](const auto& ray) { return nearest.netCrossings(ray.first, ray.second) != 0; });
  return 4 * wrapped < rays ? std::optional(1) : std::nullopt;
}

/// Changes one free patch at a time while that helps, and returns the length that is still unmatched.
double matchEdges(std::vector<int>& sides, const std::vector<SurfacePatch>& patches,
                  const std::vector<std::size_t>& free, const std::vector<double>& lengths) {
  std::vector<int> sums(lengths.size());
  const auto add = [&](std::size_t patch, int times) {
    double growth = 0;
    for (const auto& [edge, way] : patches[patch].border) {
      growth += lengths[edge] * (std::abs(sums[edge] + way * times) - std::abs(sums[edge]));
      sums[edge] += way * times;
    }
    return growth;
  };
  double unmatched = 0;
  for (std::size_t patch = 0; patch < patches.size(); ++patch) unmatched += add(patch, sides[patch]);
  for (bool hasGained = true; hasGained;) {
    hasGained = false;
    for (const std::size_t patch : free)
      for (const int side : {0, 1, -1}) {
        if (const double growth = add(patch, side - sides[patch]); growth < -1e-6) {
          unmatched += growth;
          sides[patch] = side;
          hasGained = true;
        } else {
          add(patch, sides[patch] - side);
        }
      }
  }
  return unmatched;
}

} // namespace

std::vector<int> sidesOfPatches(const TriangleMesh& mesh, const std::vector<SurfacePatch>& patches,
                                const std::vector<double>& lengths) {
  std::vector<int> asGiven(patches.size(), 1);
  if (lengths.empty() || (patches.size() == 1 && !patches[0].branches)) return asGiven;
  const Nearest nearest(mesh);
  std::vector<std::optional<int>> evident(patches.size());
  inParallel(patches.size(), [&](std::size_t patch, std::size_t) {
    evident[patch] = patches[patch].closed ? 1 : evidentSide(mesh, patches[patch], nearest);
  });

  std::vector<int> fromOutside(patches.size());
  std::vector<std::size_t> free;
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    asGiven[patch] = evident[patch].value_or(patches[patch].isTwoFaced ? 0 : 1);
    fromOutside[patch] = evident[patch].value_or(0);
    if (!evident[patch]) free.push_back(patch);
  }
  // Only the file's own sides tell a cavity from a room, so they win a tie.
  const double given = matchEdges(asGiven, patches, free, lengths);
  return given <= matchEdges(fromOutside, patches, free, lengths) + 1e-3 ? asGiven : fromOutside;
}

} // namespace sdfc
