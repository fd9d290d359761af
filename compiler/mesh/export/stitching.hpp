#pragma once

#include "compiler/mesh/export/crossings.hpp"

namespace sdfc {

/// What dual contouring finds: a vertex for each sheet in each cell, and a quad around each crossed edge.
struct DualMesh {
  struct Quad {
    const Crossing* crossing;
    /// Counter-clockwise from outside.
    std::array<std::uint32_t, 4> vertices;
    /// Bit i is set if the surface crosses the lattice's face after vertex i twice.
    std::uint8_t ambiguous = 0;
    /// The vertex at which the better diagonal starts.
    std::uint8_t diagonal = 0;
  };

  /// The vertices at their best places, with their colours.
  TriangleMesh mesh;
  /// For each vertex, a place well inside its cell, amid its crossings.
  std::vector<glm::vec3> retreats;
  std::vector<Quad> quads;
};

/// Which of its four edges along the crossing's axis this is, to the cell of a quad's vertex.
int turnAt(const Crossing& crossing, int vertex);
Int3 cellAround(const Crossing& crossing, int vertex);

struct StitchedMesh {
  TriangleMesh mesh;
  /// Triangles that still clash, as they must where floats are too coarse to tell a cell's points apart.
  std::size_t clashes = 0;
};

/// The quads as triangles that do not cross.
StitchedMesh stitched(DualMesh dual, const Samples& samples,
                      const std::function<const Crossing&(Int3 start, int axis)>& crossingAt);

} // namespace sdfc
