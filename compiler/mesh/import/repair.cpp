#include "compiler/mesh/import/repair.hpp"

#include "compiler/mesh/import/winding.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace sdfc {
namespace {

template <class Vector>
bool isBefore(const Vector& a, const Vector& b) {
  return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
}

void flip(glm::uvec3& triangle) { std::swap(triangle.y, triangle.z); }

struct HalfEdge {
  std::uint32_t low, high, triangle;
  bool rises;
};

/// Calls `visit` with the half-edges along each edge.
void forEachEdge(const TriangleMesh& mesh, const auto& visit) {
  std::vector<HalfEdge> edges;
  edges.reserve(3 * mesh.triangles.size());
  for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t)
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t from = mesh.triangles[t][i], to = mesh.triangles[t][(i + 1) % 3];
      edges.push_back({std::min(from, to), std::max(from, to), t, from < to});
    }
  std::ranges::sort(edges, {},
                    [](const HalfEdge& edge) { return std::tuple(edge.low, edge.high, edge.triangle); });
  for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
    while (end < edges.size() && edges[end].low == edges[first].low && edges[end].high == edges[first].high)
      ++end;
    visit(std::span(edges).subspan(first, end - first));
  }
}

/// Double-sided models hold each face twice, and the two would cancel.
void dropTwins(TriangleMesh& mesh) {
  const auto sorted = [](glm::uvec3 t) {
    std::array<std::uint32_t, 3> corners{t.x, t.y, t.z};
    std::ranges::sort(corners);
    return corners;
  };
  std::ranges::stable_sort(mesh.triangles, {}, sorted);
  const auto areTwins = [&](glm::uvec3 a, glm::uvec3 b) { return sorted(a) == sorted(b); };
  mesh.triangles.erase(std::unique(mesh.triangles.begin(), mesh.triangles.end(), areTwins),
                       mesh.triangles.end());
}

/// Triangles joined through edges that have exactly two.
struct Patch {
  std::vector<std::uint32_t> triangles;
  bool closed = true;
};

double volumeOf(const TriangleMesh& mesh, const Patch& patch, Vec3 centre) {
  double volume = 0;
  for (const std::uint32_t t : patch.triangles) {
    const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
    volume += glm::dot(Vec3(a) - centre, glm::cross(Vec3(b) - centre, Vec3(c) - centre)) / 6;
  }
  return volume;
}

void flip(TriangleMesh& mesh, const Patch& patch) {
  for (const std::uint32_t t : patch.triangles) flip(mesh.triangles[t]);
}

/// Each patch ends up facing the way that most of its area did.
std::vector<Patch> agreeingPatches(TriangleMesh& mesh) {
  struct Neighbours {
    std::array<std::uint32_t, 3> triangles;
    std::array<bool, 3> disagree;
    int count = 0;
  };
  std::vector<Neighbours> around(mesh.triangles.size());
  forEachEdge(mesh, [&](std::span<const HalfEdge> sides) {
    for (std::size_t i = 0; sides.size() == 2 && i < 2; ++i) {
      Neighbours& own = around[sides[i].triangle];
      own.triangles.at(own.count) = sides[1 - i].triangle;
      own.disagree.at(own.count++) = sides[0].rises == sides[1].rises;
    }
  });

  std::vector<Patch> patches;
  std::vector<bool> seen(around.size()), turned(around.size());
  for (std::uint32_t seed = 0; seed < around.size(); ++seed) {
    if (seen[seed]) continue;
    seen[seed] = true;
    Patch& patch = patches.emplace_back(Patch{{seed}});
    double keptArea = 0;
    for (std::size_t i = 0; i < patch.triangles.size(); ++i) {
      const std::uint32_t t = patch.triangles[i];
      const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
      keptArea += (turned[t] ? -1.0 : 1.0) * glm::length(glm::cross(b - a, c - a));
      if (turned[t]) flip(mesh.triangles[t]);
      patch.closed &= around[t].count == 3;
      for (int n = 0; n < around[t].count; ++n) {
        const std::uint32_t next = around[t].triangles.at(n);
        if (seen[next]) continue;
        seen[next] = true;
        turned[next] = turned[t] != around[t].disagree.at(n);
        patch.triangles.push_back(next);
      }
    }
    if (keptArea < 0) flip(mesh, patch);
  }
  return patches;
}

/// An inward-facing shell is a cavity if the rest of the mesh is all around it. Otherwise it is a mistake.
bool isEnclosed(const TriangleMesh& mesh, const Patch& patch, const Winding& outward) {
  const std::size_t stride = patch.triangles.size() / 32 + 1;
  for (std::size_t i = 0; i < patch.triangles.size(); i += stride)
    if (!outward.isInside(mesh.vertices[mesh.triangles[patch.triangles[i]].x])) return false;
  return true;
}

} // namespace

TriangleMesh welded(const TriangleMesh& mesh) {
  std::vector<std::uint32_t> used;
  std::vector<glm::uvec3> whole;
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    if (a == b || b == c || c == a) continue;
    whole.push_back(triangle);
    used.insert(used.end(), {triangle.x, triangle.y, triangle.z});
  }
  std::ranges::sort(
      used, [&](std::uint32_t a, std::uint32_t b) { return isBefore(mesh.vertices[a], mesh.vertices[b]); });
  TriangleMesh joined{{}, std::move(whole)};
  std::vector<std::uint32_t> newIndex(mesh.vertices.size());
  for (const std::uint32_t old : used) {
    if (joined.vertices.empty() || joined.vertices.back() != mesh.vertices[old])
      joined.vertices.push_back(mesh.vertices[old] + 0.0F);
    newIndex[old] = static_cast<std::uint32_t>(joined.vertices.size() - 1);
  }
  for (glm::uvec3& t : joined.triangles) t = {newIndex[t.x], newIndex[t.y], newIndex[t.z]};
  return joined;
}

std::vector<glm::uvec2> orient(TriangleMesh& mesh) {
  dropTwins(mesh);
  const std::vector<Patch> patches = agreeingPatches(mesh);
  const Vec3 centre = mesh.box().centre();
  double total = 0;
  for (const Patch& patch : patches) total += volumeOf(mesh, patch, centre);

  TriangleMesh outward{mesh.vertices};
  std::vector<const Patch*> inward;
  for (const Patch& patch : patches) {
    if (total < 0) flip(mesh, patch);
    if (patch.closed && volumeOf(mesh, patch, centre) < 0)
      inward.push_back(&patch);
    else
      for (const std::uint32_t t : patch.triangles) outward.triangles.push_back(mesh.triangles[t]);
  }
  if (!inward.empty()) {
    const Winding winding(outward, Winding::forOpenMesh);
    for (const Patch* patch : inward)
      if (!isEnclosed(mesh, *patch, winding)) flip(mesh, *patch);
  }

  std::vector<glm::uvec2> rims;
  forEachEdge(mesh, [&](std::span<const HalfEdge> sides) {
    if (2 * std::ranges::count_if(sides, &HalfEdge::rises) != std::ssize(sides))
      rims.emplace_back(sides[0].low, sides[0].high);
  });
  return rims;
}

} // namespace sdfc
