#include "compiler/mesh/import/thin_parts.hpp"

#include "compiler/mesh/import/pieces.hpp"
#include "compiler/mesh/parallel.hpp"

namespace sdfc {
namespace {

constexpr float radius = Volume::thinRadius, skin = 2e-3F;
/// What has a sample this far inside within `fringe` voxels is only the tip or the rim of a thick part.
constexpr double wellInside = -0.5;
constexpr int fringe = 2;

struct ThinPiece {
  TriangleCorners core;
  bool isLost, isSheet;
};

struct ThinSearch {
  const Nearest& nearest;
  const Enclosure& solid;
  const Volume& baked;

  bool isFringe(glm::vec3 p) const {
    const Lattice around{Int3(2 * fringe + 1)}, all{Int3(baked.extent())};
    for (std::size_t i = 0; i < around.count(); ++i)
      if (const Int3 at = Int3(p + 0.5F) + around.pointAt(i) - fringe;
          all.holds(at) && baked.inVoxels(at) < wellInside)
        return true;
    return false;
  }

  void visit(TriangleCorners piece, glm::vec3 normal, std::vector<ThinPiece>& found) const {
    const glm::vec3 middle = middleOf(piece);
    const double behind = baked.inVoxels(middle - normal * radius);
    if (behind < wellInside - 0.1) return;
    const float across = nearest.firstHit(middle - normal * skin, -normal, 2 * radius) + skin;
    const bool isSolid = solid.holds(middle - normal * std::min(across / 2, 0.1F));
    if (isSolid ? across > 2 * radius : solid.holds(middle + normal * 0.1F)) return;
    for (glm::vec3& corner : piece) corner -= normal * (isSolid ? across / 2 : 0);
    const glm::vec3 centre = middleOf(piece);
    found.push_back({piece, baked.inVoxels(centre) > -0.05 && !isFringe(centre), !isSolid});
  }
};

} // namespace

TriangleMesh coresOfThinParts(const TriangleMesh& surface, const Nearest& nearest, const Enclosure& solid,
                              const Volume& baked) {
  const ThinSearch search{nearest, solid, baked};
  std::vector<std::vector<ThinPiece>> found(surface.triangles.size());
  inParallel(found.size(), [&](std::size_t t, std::size_t) {
    const TriangleCorners corners = surface.cornersOf(surface.triangles[t]);
    if (const glm::vec3 normal = unitNormalOf(corners); normal != glm::vec3(0))
      forEachPiece(corners, 0.8F,
                   [&](const TriangleCorners& piece) { search.visit(piece, normal, found[t]); });
  });

  TriangleMesh lost, cores;
  bool hasSolid = baked.hasInside;
  for (const std::vector<ThinPiece>& pieces : found)
    for (const ThinPiece& piece : pieces) {
      if (piece.isLost) addLoose(lost, piece.core);
      hasSolid |= !piece.isSheet;
    }
  if (lost.triangles.empty() || !hasSolid) return {};
  // What is thin beside a lost piece joins it to the rest, and keeps its thickness even.
  const Nearest nearestLost(lost);
  constexpr float reach = 2 * fringe;
  for (const std::vector<ThinPiece>& pieces : found)
    for (const ThinPiece& piece : pieces)
      if (piece.isLost || nearestLost.distance(middleOf(piece.core), reach + 1) < reach)
        addLoose(cores, piece.core);
  return cores;
}

} // namespace sdfc
