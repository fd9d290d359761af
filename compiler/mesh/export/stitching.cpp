// Where triangles cross, their vertices retreat by steps into their own cells. At the last step a quad
// becomes a fan through the lattice's edge and faces, so that each triangle lies in one cell, as in marching
// cubes.
#include "compiler/mesh/export/stitching.hpp"

#include "compiler/mesh/export/clashes.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

namespace sdfc {
namespace {

/// The share of the way to its retreat that a vertex has gone after each step. A hair is often enough.
constexpr std::array retreatShares{0.0F, 0.01F, 0.06F, 0.3F, 1.0F};
constexpr int fanStep = retreatShares.size(), mostRounds = 48;
/// Quads whose edges are more cells apart than this cannot meet.
constexpr int reach = 4;

class Stitcher {
public:
  using CrossingAt = std::function<const Crossing&(Int3, int)>;

  Stitcher(DualMesh& found, const Samples& sampled, const CrossingAt& lookUp)
      : dual(found), mesh(found.mesh), samples(sampled), crossingAt(lookUp), best(mesh.vertices),
        steps(best.size()) {}

  StitchedMesh run() {
    std::vector<std::uint32_t> all(dual.quads.size());
    std::iota(all.begin(), all.end(), 0);
    stitch(all);
    std::vector<std::uint32_t> clashing = clashingTriangles(mesh.vertices, mesh.triangles);
    if (clashing.empty()) return {std::move(mesh)};
    for (int round = 0; round < mostRounds && !clashing.empty(); ++round) {
      const std::vector<char> isMoved = retreat(clashing);
      const auto isChanged = [&](std::uint32_t quad) {
        return std::ranges::any_of(dual.quads[quad].vertices,
                                   [&](std::uint32_t v) { return isMoved[v] != 0; });
      };
      stitch(quadsNear(isChanged));
      std::vector<char> isSuspect(quadOf.size());
      std::ranges::transform(quadOf, isSuspect.begin(), isChanged);
      clashing = clashingTriangles(mesh.vertices, mesh.triangles, isSuspect);
    }
    stitch(all);
    return {std::move(mesh), clashing.size()};
  }

private:
  std::vector<char> retreat(std::span<const std::uint32_t> triangles) {
    std::vector<char> isMoved(best.size());
    for (const std::uint32_t t : triangles) {
      const DualMesh::Quad& quad = dual.quads[quadOf[t]];
      const glm::uvec3 corners = mesh.triangles[t];
      for (int i = 0; i < 4; ++i) {
        const std::uint32_t v = quad.vertices.at(i);
        if (isMoved[v] != 0 || (v != corners.x && v != corners.y && v != corners.z)) continue;
        isMoved[v] = 1;
        const int step = ++steps[v];
        mesh.vertices[v] = glm::mix(best[v], dual.retreats[v], retreatShares.at(std::min(step, fanStep - 1)));
        if (step <= fanStep + 1) continue;
        // Only sheets in one cell can still cross, and most places for their vertices part them.
        Vec3 place = cellAround(*quad.crossing, i);
        for (int axis = 0; axis < 3; ++axis) place[axis] += static_cast<double>(dice() % 1000) / 1000;
        mesh.vertices[v] =
            glm::mix(Vec3(dual.retreats[v]), samples.position(place), std::min(0.1 * (step - fanStep), 0.9));
      }
    }
    return isMoved;
  }

  std::vector<std::uint32_t> quadsNear(const auto& isChanged) const {
    const Lattice zones{samples.pointsAcross() / reach + 3};
    const auto zoneOf = [&](std::uint32_t quad) { return dual.quads[quad].crossing->start / reach + 1; };
    std::vector<bool> isNear(zones.count());
    const Lattice around{Int3(3)};
    for (std::uint32_t quad = 0; quad < dual.quads.size(); ++quad)
      if (isChanged(quad))
        for (std::size_t i = 0; i < around.count(); ++i)
          isNear[zones.indexOf(zoneOf(quad) + around.pointAt(i) - 1)] = true;
    std::vector<std::uint32_t> near;
    for (std::uint32_t quad = 0; quad < dual.quads.size(); ++quad)
      if (isNear[zones.indexOf(zoneOf(quad))]) near.push_back(quad);
    return near;
  }

  void stitch(std::span<const std::uint32_t> quads) {
    mesh.vertices.resize(best.size());
    if (!mesh.colors.empty()) mesh.colors.resize(best.size());
    mesh.triangles.clear();
    mesh.triangles.reserve(2 * quads.size());
    quadOf.clear();
    faceVertices.clear();
    for (const std::uint32_t index : quads) {
      const DualMesh::Quad& quad = dual.quads[index];
      const auto at = [&](int i) { return quad.vertices.at((quad.diagonal + i) % 4); };
      if (quad.ambiguous != 0 ||
          std::ranges::any_of(quad.vertices, [&](std::uint32_t v) { return steps[v] >= fanStep; }))
        addFan(quad);
      else
        mesh.triangles.insert(mesh.triangles.end(), {{at(0), at(1), at(2)}, {at(0), at(2), at(3)}});
      quadOf.resize(mesh.triangles.size(), index);
    }
  }

  /// The crossing that the surface runs to across the face after a quad's vertex.
  const Crossing& partnerOf(const Crossing& crossing, int vertex) const {
    const Int3 along = stepAlong(crossing.axis);
    const Int3 inner = crossing.start + along * (crossing.startsInside ? 0 : 1),
               outer = crossing.start + along * (crossing.startsInside ? 1 : 0);
    const Int3 step = cellAround(crossing, vertex) + cellAround(crossing, vertex + 1) + 1 - inner - outer;
    const int axis = step.x != 0 ? 0 : step.y != 0 ? 1 : 2;
    if (samples.valueAt(outer + step) < 0) return crossingAt(glm::min(outer, outer + step), axis);
    if (samples.valueAt(inner + step) < 0) return crossingAt(crossing.start + step, crossing.axis);
    return crossingAt(glm::min(inner, inner + step), axis);
  }

  /// Two sheets through one face could share the edge between the same two vertices, so each gets a vertex of
  /// its own on that face.
  void addFan(const DualMesh::Quad& quad) {
    const auto addVertex = [&](Vec3 place, std::uint32_t like) {
      mesh.vertices.emplace_back(samples.position(place));
      if (!mesh.colors.empty()) mesh.colors.push_back(glm::vec3(mesh.colors[like]));
      return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    };
    const Crossing& crossing = *quad.crossing;
    std::vector<std::uint32_t> rim;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t from = quad.vertices.at(i), to = quad.vertices.at((i + 1) % 4);
      rim.push_back(from);
      if ((quad.ambiguous >> i & 1) == 0 && std::max(steps[from], steps[to]) < fanStep) continue;
      const Crossing& partner = partnerOf(crossing, i);
      const auto [shared, isNew] = faceVertices.try_emplace(std::minmax({&crossing, &partner}, std::less()));
      if (isNew) shared->second = addVertex((crossing.placeOffEnds() + partner.placeOffEnds()) / 2.0, from);
      rim.push_back(shared->second);
    }
    const std::uint32_t hub = addVertex(crossing.placeOffEnds(), quad.vertices[0]);
    for (std::size_t i = 0; i < rim.size(); ++i)
      mesh.triangles.emplace_back(hub, rim[i], rim[(i + 1) % rim.size()]);
  }

  DualMesh& dual;
  TriangleMesh& mesh;
  const Samples& samples;
  const CrossingAt& crossingAt;
  const std::vector<glm::vec3> best;
  std::vector<std::uint8_t> steps;
  std::vector<std::uint32_t> quadOf;
  std::map<std::pair<const Crossing*, const Crossing*>, std::uint32_t> faceVertices;
  std::minstd_rand dice;
};

} // namespace

int turnAt(const Crossing& crossing, int vertex) {
  return (crossing.startsInside ? std::array{0, 1, 3, 2} : std::array{2, 3, 1, 0}).at(vertex % 4);
}

Int3 cellAround(const Crossing& crossing, int vertex) {
  const int turn = turnAt(crossing, vertex);
  return crossing.start - stepAlong((crossing.axis + 1) % 3) * (turn & 1) -
         stepAlong((crossing.axis + 2) % 3) * (turn >> 1);
}

StitchedMesh stitched(DualMesh dual, const Samples& samples, const Stitcher::CrossingAt& crossingAt) {
  return Stitcher(dual, samples, crossingAt).run();
}

} // namespace sdfc
