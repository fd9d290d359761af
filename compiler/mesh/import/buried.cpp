#include "compiler/mesh/import/buried.hpp"

#include "compiler/mesh/import/pieces.hpp"
#include "compiler/mesh/parallel.hpp"

namespace sdfc {
namespace {

/// A narrower gap between bodies is taken for a fault of rounding.
constexpr float widestCrack = 0.02F, finestPiece = 0.25F;

struct BurialTest {
  const Enclosure& solid;
  glm::vec3 normal;

  bool isBuried(glm::vec3 p) const {
    return solid.holds(p + normal * widestCrack) && solid.holds(p - normal * widestCrack);
  }

  void keepExposed(const TriangleCorners& whole, float size, std::vector<TriangleCorners>& kept) const {
    forEachPiece(whole, size, [&](const TriangleCorners& piece) {
      const glm::vec3 middle = middleOf(piece);
      int buried = isBuried(middle) ? 1 : 0;
      // A speck or a needle is so narrow that its middle speaks for it.
      if (glm::length(glm::cross(piece[1] - piece[0], piece[2] - piece[0])) < 0.1F * size * size) {
        if (buried == 0) kept.push_back(piece);
        return;
      }
      for (const glm::vec3 corner : piece) buried += isBuried(glm::mix(corner, middle, 0.1F)) ? 1 : 0;
      if (buried == 4) return;
      if (buried == 0 || size <= finestPiece)
        kept.push_back(piece);
      else
        keepExposed(piece, size / 2, kept);
    });
  }
};

} // namespace

bool dropBuriedFaces(TriangleMesh& mesh, const Enclosure& solid, float spacing) {
  std::vector<char> isCut(mesh.triangles.size());
  std::vector<std::vector<TriangleCorners>> remains(mesh.triangles.size());
  inParallel(mesh.triangles.size(), [&](std::size_t t, std::size_t) {
    const TriangleCorners corners = mesh.cornersOf(mesh.triangles[t]);
    const BurialTest test{solid, unitNormalOf(corners)};
    forEachPiece(corners, spacing, [&](const TriangleCorners& piece) {
      if (isCut[t] == 0 && test.isBuried(middleOf(piece))) isCut[t] = 1;
    });
    if (isCut[t] != 0) test.keepExposed(corners, spacing, remains[t]);
  });
  TriangleMesh exposed{mesh.vertices};
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    if (isCut[t] == 0) exposed.triangles.push_back(mesh.triangles[t]);
    for (const TriangleCorners& piece : remains[t]) addLoose(exposed, piece);
  }
  if (std::ranges::count(isCut, 1) == 0 || exposed.triangles.empty()) return false;
  mesh = std::move(exposed);
  return true;
}

} // namespace sdfc
