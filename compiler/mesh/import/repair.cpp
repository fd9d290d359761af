#include "compiler/mesh/import/repair.hpp"

#include "compiler/mesh/import/walls.hpp"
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

/// Keeps one of each set of twins, facing as most did. Tells for each whether as many faced either way.
std::vector<bool> dropTwins(TriangleMesh& mesh) {
  const auto sorted = [](glm::uvec3 t) {
    std::array<std::uint32_t, 3> corners{t.x, t.y, t.z};
    std::ranges::sort(corners);
    return corners;
  };
  const auto wayOf = [](glm::uvec3 t) {
    return (t.x < t.y) == (t.y < t.z) ? (t.x < t.y ? 1 : -1) : (t.z < t.x ? 1 : -1);
  };
  std::ranges::stable_sort(mesh.triangles, {}, sorted);
  std::vector<glm::uvec3> kept;
  std::vector<bool> isTwoFaced;
  for (std::size_t i = 0; i < mesh.triangles.size();) {
    glm::uvec3& first = kept.emplace_back(mesh.triangles[i]);
    int sum = 0;
    for (; i < mesh.triangles.size() && sorted(mesh.triangles[i]) == sorted(first); ++i)
      sum += wayOf(mesh.triangles[i]);
    if (sum * wayOf(first) < 0) flip(first);
    isTwoFaced.push_back(sum == 0);
  }
  mesh.triangles = std::move(kept);
  return isTwoFaced;
}

double volumeOf(const TriangleMesh& mesh, const SurfacePatch& patch, Vec3 centre) {
  double volume = 0;
  for (const std::uint32_t t : patch.triangles) {
    const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
    volume += glm::dot(Vec3(a) - centre, glm::cross(Vec3(b) - centre, Vec3(c) - centre)) / 6;
  }
  return volume;
}

void flip(TriangleMesh& mesh, const SurfacePatch& patch) {
  for (const std::uint32_t t : patch.triangles) flip(mesh.triangles[t]);
}

/// Each patch ends up facing the way that most of its area did.
std::vector<SurfacePatch> agreeingPatches(TriangleMesh& mesh) {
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

  std::vector<SurfacePatch> patches;
  std::vector<bool> seen(around.size()), turned(around.size());
  for (std::uint32_t seed = 0; seed < around.size(); ++seed) {
    if (seen[seed]) continue;
    seen[seed] = true;
    SurfacePatch& patch = patches.emplace_back(SurfacePatch{{seed}});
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
bool isEnclosed(const TriangleMesh& mesh, const SurfacePatch& patch, const Winding& outward) {
  const std::size_t stride = patch.triangles.size() / 32 + 1;
  for (std::size_t i = 0; i < patch.triangles.size(); i += stride)
    if (!outward.isInside(mesh.vertices[mesh.triangles[patch.triangles[i]].x])) return false;
  return true;
}

/// Fills in the patches' borders, and returns the lengths of those edges.
std::vector<double> findBorders(const TriangleMesh& mesh, std::vector<SurfacePatch>& patches) {
  std::vector<double> lengths;
  if (std::ranges::all_of(patches, &SurfacePatch::closed)) return lengths;
  std::vector<SurfacePatch*> patchOf(mesh.triangles.size());
  for (SurfacePatch& patch : patches)
    for (const std::uint32_t t : patch.triangles) patchOf[t] = &patch;
  forEachEdge(mesh, [&](std::span<const HalfEdge> sides) {
    if (sides.size() == 2) return;
    for (const HalfEdge side : sides) {
      patchOf[side.triangle]->border.emplace_back(lengths.size(), side.rises ? 1 : -1);
      patchOf[side.triangle]->branches |= sides.size() > 2;
    }
    lengths.push_back(glm::distance(mesh.vertices[sides[0].low], mesh.vertices[sides[0].high]));
  });
  return lengths;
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

OrientedMesh orient(TriangleMesh& mesh) {
  const std::vector<bool> isTwoFaced = dropTwins(mesh);
  std::vector<SurfacePatch> patches = agreeingPatches(mesh);
  const Vec3 centre = mesh.box().centre();
  double total = 0;
  for (SurfacePatch& patch : patches) {
    patch.isTwoFaced = std::ranges::all_of(patch.triangles, [&](std::uint32_t t) { return isTwoFaced[t]; });
    if (!patch.isTwoFaced || patch.closed || patches.size() == 1) total += volumeOf(mesh, patch, centre);
  }
  if (total < 0)
    for (const SurfacePatch& patch : patches) flip(mesh, patch);
  const std::vector<double> lengths = findBorders(mesh, patches);
  const std::vector<int> sides = sidesOfPatches(mesh, patches, lengths);

  OrientedMesh result{.solid = {mesh.vertices}, .isPieced = patches.size() > 1 || patches[0].branches};
  const auto addToSolid = [&](const SurfacePatch& patch) {
    for (const std::uint32_t t : patch.triangles) result.solid.triangles.push_back(mesh.triangles[t]);
  };
  std::vector<const SurfacePatch*> inward;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    if (sides[i] < 0) flip(mesh, patches[i]);
    if (patches[i].closed && volumeOf(mesh, patches[i], centre) < 0)
      inward.push_back(&patches[i]);
    else if (sides[i] != 0)
      addToSolid(patches[i]);
  }
  if (!inward.empty()) {
    const Winding winding(result.solid, Winding::forOpenMesh);
    for (const SurfacePatch* patch : inward) {
      if (!isEnclosed(mesh, *patch, winding)) flip(mesh, *patch);
      addToSolid(*patch);
    }
  }

  forEachEdge(result.solid, [&](std::span<const HalfEdge> around) {
    if (2 * std::ranges::count_if(around, &HalfEdge::rises) != std::ssize(around))
      result.rims.emplace_back(around[0].low, around[0].high);
  });
  return result;
}

} // namespace sdfc
