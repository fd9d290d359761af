#include "compiler/mesh/import/caps.hpp"

#include "compiler/mesh/import/nearest.hpp"
#include "compiler/mesh/lattice.hpp"
#include "compiler/mesh/parallel.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

namespace sdfc {
namespace {

struct CappedCell {
  std::vector<glm::vec3> corners;
  /// The faces through which the cap goes on.
  std::bitset<6> faces;
};

glm::vec3 crossingBetween(glm::vec3 inside, glm::vec3 outside, const Winding& winding) {
  for (int i = 0; i < 4; ++i) {
    const glm::vec3 middle = (inside + outside) / 2.0F;
    (winding.isInside(middle) ? inside : outside) = middle;
  }
  return (inside + outside) / 2.0F;
}

CappedCell capCell(Int3 cell, std::bitset<8> inside, const Winding& winding, const Nearest& nearest) {
  const auto pointAt = [&](int corner) { return glm::vec3(cell + cornerOffset(corner)); };
  CappedCell capped;
  std::vector<CubeEdge> edges;
  for (int e = 0; e < 12; ++e) {
    const CubeEdge edge = cubeEdge(e);
    if (inside[edge.start] == inside[edge.end()]) continue;
    edges.push_back(edge);
    if (nearest.crosses(pointAt(edge.start), pointAt(edge.end()))) continue;
    for (int face = 0; face < 6; ++face) capped.faces[face] = capped.faces[face] || isOnFace(edge, face);
  }
  if (capped.faces.none()) return capped;

  std::vector<glm::vec3> crossings;
  glm::vec3 middle(0);
  for (const CubeEdge edge : edges) {
    const int in = inside[edge.start] ? edge.start : edge.end(), out = edge.start + edge.end() - in;
    middle += crossings.emplace_back(crossingBetween(pointAt(in), pointAt(out), winding)) /
              static_cast<float>(edges.size());
  }
  for (int face = 0; face < 6; ++face)
    for (std::size_t i = 0; i < edges.size(); ++i)
      for (std::size_t j = 0; j < i; ++j)
        if (isOnFace(edges[i], face) && isOnFace(edges[j], face))
          capped.corners.insert(capped.corners.end(), {middle, crossings[i], crossings[j]});
  return capped;
}

} // namespace

// Each cap starts at a rim, so a flood from the cells along the rims finds them all.
void capHoles(TriangleMesh& mesh, std::span<const glm::uvec2> rims, const Winding& winding) {
  const Nearest nearest(mesh);
  const Lattice points{Int3(mesh.box().high) + 4}, cells{points.size - 1};
  std::vector<bool> queued(cells.count()), known(points.count()), inside(points.count());
  std::vector<Int3> front;
  const auto enqueue = [&](Int3 cell) {
    if (!cells.holds(cell) || queued[cells.indexOf(cell)]) return;
    queued[cells.indexOf(cell)] = true;
    front.push_back(cell);
  };
  for (const glm::uvec2 rim : rims) {
    const glm::vec3 from = mesh.vertices[rim.x], to = mesh.vertices[rim.y];
    const int count = static_cast<int>(glm::distance(from, to)) + 1;
    for (int i = 0; i <= count; ++i)
      for (int corner = 0; corner < 8; ++corner)
        enqueue(Int3(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count)) - 0.5F) +
                cornerOffset(corner));
  }

  while (!front.empty()) {
    const std::vector<Int3> wave = std::exchange(front, {});
    std::vector<std::size_t> fresh;
    for (const Int3 cell : wave)
      for (int corner = 0; corner < 8; ++corner)
        if (const std::size_t point = points.indexOf(cell + cornerOffset(corner)); !known[point]) {
          known[point] = true;
          fresh.push_back(point);
        }
    std::vector<char> answers(fresh.size());
    inParallel(fresh.size(), [&](std::size_t i, std::size_t) {
      answers[i] = winding.isInside(points.pointAt(fresh[i])) ? 1 : 0;
    });
    for (std::size_t i = 0; i < fresh.size(); ++i) inside[fresh[i]] = answers[i] != 0;

    std::vector<CappedCell> capped(wave.size());
    inParallel(wave.size(), [&](std::size_t i, std::size_t) {
      std::bitset<8> corners;
      for (int corner = 0; corner < 8; ++corner)
        corners[corner] = inside[points.indexOf(wave[i] + cornerOffset(corner))];
      capped[i] = capCell(wave[i], corners, winding, nearest);
    });
    for (std::size_t i = 0; i < wave.size(); ++i) {
      for (std::size_t corner = 0; corner < capped[i].corners.size(); corner += 3)
        mesh.triangles.push_back(static_cast<unsigned>(mesh.vertices.size() + corner) + glm::uvec3(0, 1, 2));
      mesh.vertices.insert(mesh.vertices.end(), capped[i].corners.begin(), capped[i].corners.end());
      for (int face = 0; face < 6; ++face)
        if (capped[i].faces[face]) enqueue(wave[i] + stepAlong(face / 2) * (face % 2 * 2 - 1));
    }
  }
}

} // namespace sdfc
