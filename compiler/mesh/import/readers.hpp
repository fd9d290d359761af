#pragma once
// The readers of each format. They give the triangles as the file has them, and run in a process of their
// own.

#include "compiler/mesh/format.hpp"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

namespace sdfc {

/// What a reader throws. `cause` ends a sentence that starts "cannot read FILE: ".
struct UnreadableModel {
  std::string cause, help;
};

[[noreturn]] inline void refuseDamaged(std::string detail) {
  throw UnreadableModel{"it is damaged or is no mesh", std::move(detail)};
}

struct ModelFile {
  std::filesystem::path path;
  MeshFormat format;
  std::string bytes;
  /// The files that it names, such as a glTF's buffers.
  std::vector<std::filesystem::path> others;
  /// What a slicer cuts out of the model.
  TriangleMesh negative;
};

/// OBJ, STL, PLY, OFF and glTF 1.
TriangleMesh readWithAssimp(ModelFile& file);
/// Text or binary. The default scene, as it stands before any animation.
TriangleMesh readGltf(ModelFile& file);
/// In millimetres.
TriangleMesh readThreeMf(ModelFile& file);

/// Adds a moved copy of `part`. A mirror would turn it inside out, so then its triangles are turned back.
inline void addPlaced(TriangleMesh& all, const TriangleMesh& part, const glm::dmat4& place) {
  const auto first = static_cast<unsigned>(all.vertices.size());
  const bool mirrors = glm::determinant(glm::dmat3(place)) < 0;
  for (const glm::vec3 vertex : part.vertices) all.vertices.emplace_back(place * Vec4(vertex, 1));
  for (const glm::uvec3 t : part.triangles) {
    if (std::max({t.x, t.y, t.z}) >= part.vertices.size())
      refuseDamaged("a face names a vertex that is not there");
    all.triangles.push_back(first + (mirrors ? glm::uvec3(t.x, t.z, t.y) : t));
  }
}

} // namespace sdfc
