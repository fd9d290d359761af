#include "compiler/mesh/export/history.hpp"

#include "compiler/mesh/export/clashes.hpp"

#include <utility>

namespace sdfc {

MeshHistory::MeshHistory(TriangleMesh& changing)
    : places(changing.vertices), mesh(changing), touches(places.size()),
      lastChange(mesh.triangles.size(), never), dropped(mesh.triangles.size()) {}

void MeshHistory::record(std::uint32_t vertex, std::span<const std::uint32_t> corners) {
  touches[vertex].reserve(corners.size());
  for (const std::uint32_t corner : corners) {
    touches[vertex].push_back({corner, lastChange[corner / 3]});
    lastChange[corner / 3] = vertex;
  }
}

void MeshHistory::merge(std::uint32_t vertex, std::uint32_t target, std::span<const std::uint32_t> corners) {
  record(vertex, corners);
  for (const std::uint32_t corner : corners) {
    glm::uvec3& triangle = mesh.triangles[corner / 3];
    if (triangle.x == target || triangle.y == target || triangle.z == target) dropped[corner / 3] = 1;
    triangle[static_cast<int>(corner % 3)] = target;
  }
}

void MeshHistory::move(std::uint32_t vertex, glm::vec3 place, std::span<const std::uint32_t> corners) {
  record(vertex, corners);
  mesh.vertices[vertex] = place;
}

void MeshHistory::undo(std::uint32_t vertex, std::vector<char>& isRestored) {
  for (const Touch touch : touches[vertex])
    while (lastChange[touch.corner / 3] != vertex) undo(lastChange[touch.corner / 3], isRestored);
  for (const Touch touch : touches[vertex]) {
    const std::uint32_t triangle = touch.corner / 3;
    mesh.triangles[triangle][static_cast<int>(touch.corner % 3)] = vertex;
    lastChange[triangle] = touch.changeBefore;
    dropped[triangle] = 0;
    isRestored[triangle] = 1;
  }
  mesh.vertices[vertex] = places[vertex];
}

TriangleMesh MeshHistory::finish() {
  TriangleMesh result;
  std::vector<char> isNew(mesh.triangles.size(), 1);
  for (bool hasUndone = true; hasUndone;) {
    std::vector<std::uint32_t> numbers;
    std::vector<char> isSuspect;
    result.triangles.clear();
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
      if (isDropped(t)) continue;
      numbers.push_back(t);
      result.triangles.push_back(mesh.triangles[t]);
      isSuspect.push_back(std::exchange(isNew[t], char{0}));
    }
    hasUndone = false;
    for (const std::uint32_t clashing : clashingTriangles(mesh.vertices, result.triangles, isSuspect)) {
      const std::uint32_t t = numbers[clashing];
      if (isNew[t] != 0 || lastChange[t] == never) continue;
      undo(lastChange[t], isNew);
      hasUndone = true;
    }
  }

  std::vector<std::uint32_t> renamed(places.size(), never);
  for (glm::uvec3& triangle : result.triangles)
    for (int i = 0; i < 3; ++i) {
      if (renamed[triangle[i]] == never) {
        renamed[triangle[i]] = static_cast<std::uint32_t>(result.vertices.size());
        result.vertices.push_back(mesh.vertices[triangle[i]]);
        if (!mesh.colors.empty()) result.colors.push_back(mesh.colors[triangle[i]]);
      }
      triangle[i] = renamed[triangle[i]];
    }
  return result;
}

} // namespace sdfc
