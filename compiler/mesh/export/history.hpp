#pragma once

#include "compiler/mesh/triangles.hpp"

#include <span>

namespace sdfc {

/// The changes that simplified a mesh. Each replaced the triangles around one vertex, so it can be taken back
/// once the later changes to those triangles have been, and the mesh stays manifold.
///
/// A corner is 3 times a triangle's number, plus its place there. Threads may record changes to different
/// triangles at once.
class MeshHistory {
public:
  explicit MeshHistory(TriangleMesh& changing);

  /// Puts `target` in all of a vertex's corners, and drops the triangles that had both.
  void merge(std::uint32_t vertex, std::uint32_t target, std::span<const std::uint32_t> corners);
  /// At most once for a vertex, and after all merges.
  void move(std::uint32_t vertex, glm::vec3 place, std::span<const std::uint32_t> corners);
  bool isDropped(std::uint32_t triangle) const { return dropped[triangle] != 0; }

  /// Takes back the changes that made triangles clash, and gives the mesh without what was dropped.
  TriangleMesh finish();

  /// Where the vertices were at first.
  const std::vector<glm::vec3> places;

private:
  static constexpr std::uint32_t never = UINT32_MAX;
  struct Touch {
    std::uint32_t corner, changeBefore;
  };

  void record(std::uint32_t vertex, std::span<const std::uint32_t> corners);
  void undo(std::uint32_t vertex, std::vector<char>& isRestored);

  TriangleMesh& mesh;
  /// A vertex is changed at most once, so it names its change.
  std::vector<std::vector<Touch>> touches;
  std::vector<std::uint32_t> lastChange;
  std::vector<char> dropped;
};

} // namespace sdfc
