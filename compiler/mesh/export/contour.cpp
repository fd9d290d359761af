// Dual contouring (Ju, Losasso, Schaefer and Warren), kept manifold by giving a cell one vertex for each
// separate sheet of surface in it. Each crossed edge of the lattice gives a polygon through the vertices of
// its four cells.
#include "compiler/mesh/export/contour.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace sdfc {
namespace {

using Sheets = std::array<std::int8_t, 12>;

/// For each edge of a cell with these corners inside: its sheet, from 0, or -1 if it is not crossed. On a
/// face with two opposite corners inside, those are joined, so that a thin wall stays whole.
Sheets sheetsOf(int corners) {
  const auto isInside = [&](int corner) { return ((corners >> corner) & 1) != 0; };
  const auto isCrossed = [&](int e) { return isInside(cubeEdge(e).start) != isInside(cubeEdge(e).end()); };
  const auto outerEnd = [&](int e) {
    return isInside(cubeEdge(e).start) ? cubeEdge(e).end() : cubeEdge(e).start;
  };
  std::array<int, 12> group;
  std::iota(group.begin(), group.end(), 0);
  for (int face = 0; face < 6; ++face) {
    std::vector<int> crossed;
    for (int e = 0; e < 12; ++e)
      if (isCrossed(e) && isOnFace(cubeEdge(e), face)) crossed.push_back(e);
    for (const int a : crossed)
      for (const int b : crossed)
        if (crossed.size() == 2 || outerEnd(a) == outerEnd(b)) {
          const auto [kept, merged] = std::minmax({group.at(a), group.at(b)});
          std::ranges::replace(group, merged, kept);
        }
  }
  Sheets sheets;
  std::int8_t count = 0;
  for (int e = 0; e < 12; ++e)
    sheets.at(e) = !isCrossed(e) ? std::int8_t{-1} : group.at(e) == e ? count++ : sheets.at(group.at(e));
  return sheets;
}

const Sheets& cachedSheets(int corners) {
  static const auto all = [] {
    std::array<Sheets, 256> table;
    for (int i = 0; i < 256; ++i) table.at(i) = sheetsOf(i);
    return table;
  }();
  return all.at(corners);
}

struct Tangent {
  Vec3 place, normal;
};

/// The point closest to the tangent planes. Damping leaves it at their middle along any direction
/// that they do not fix, as on a flat face or along an edge.
Vec3 closestToPlanes(std::span<const Tangent> tangents, Vec3 middle, double damping) {
  glm::dmat3 planes(0);
  Vec3 pull(0), shift(0);
  for (const auto& [place, normal] : tangents) {
    planes += glm::outerProduct(normal, normal);
    pull += normal * glm::dot(normal, place - middle);
  }
  const glm::dmat3 solve = glm::inverse(planes + glm::dmat3(damping));
  for (int i = 0; i < 4; ++i) shift += solve * (pull - planes * shift);
  // Stopping just short keeps apart the vertices of cells that all find one corner.
  return middle + shift * 0.999;
}

auto orderOf(Int3 point, int axis = 0) { return std::tuple(point.z, point.y, point.x, axis); }

class Contour {
public:
  Contour(Samples& sampled, ContourOptions wanted)
      : samples(sampled), options(wanted), parts(sampled.blocks.size()) {}

  StitchedMesh run() {
    samples.forEachBlock("finding the surface", [&](std::size_t block, FieldEvaluator& evaluator) {
      parts[block].crossings = crossingsOf(samples, samples.blocks[block], evaluator);
    });
    samples.forEachBlock("placing vertices", [&](std::size_t block, FieldEvaluator& evaluator) {
      placeVertices(block, evaluator);
    });
    for (Part& part : parts) {
      part.firstVertex = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
      mesh.colors.insert(mesh.colors.end(), part.colors.begin(), part.colors.end());
      dual.retreats.insert(dual.retreats.end(), part.retreats.begin(), part.retreats.end());
    }
    samples.forEachBlock("joining vertices",
                         [&](std::size_t block, FieldEvaluator& evaluator) { joinQuads(block, evaluator); });
    for (Part& part : parts) {
      dual.quads.insert(dual.quads.end(), part.quads.begin(), part.quads.end());
      part = {.crossings = std::move(part.crossings)};
    }
    return stitched(std::move(dual), samples,
                    [&](Int3 start, int axis) -> const Crossing& { return crossingAt(start, axis); });
  }

private:
  struct Cell {
    Int3 at;
    int corners;
    std::uint32_t firstVertex;
  };
  /// What one block adds.
  struct Part {
    std::vector<Crossing> crossings;
    std::vector<Cell> cells;
    std::vector<glm::vec3> vertices, colors, retreats;
    std::uint32_t firstVertex = 0;
    std::vector<DualMesh::Quad> quads;
  };

  const Crossing& crossingAt(Int3 start, int axis) const {
    return *std::ranges::lower_bound(
        parts[samples.blockOf(start)].crossings, orderOf(start, axis), {},
        [](const Crossing& crossing) { return orderOf(crossing.start, crossing.axis); });
  }

  void placeVertices(std::size_t index, FieldEvaluator& evaluator) {
    const Samples::Block& block = samples.blocks[index];
    Part& part = parts[index];
    constexpr int side = Samples::side;
    // A bit for each point of a row along x.
    std::array<std::array<unsigned, side + 1>, side + 1> rows{};
    for (int z = 0; z <= side; ++z)
      for (int y = 0; y <= side; ++y)
        for (int x = 0; x <= side; ++x) rows[z][y] |= (samples.valueAt(block, {x, y, z}) < 0 ? 1U : 0U) << x;

    std::vector<Vec3> sharp, safe, normals;
    std::vector<const Crossing*> sheet;
    std::vector<Tangent> tangents;
    for (int i = 0; i < Samples::blockSize; ++i) {
      const int x = i % side, y = i / side % side, z = i / side / side;
      const Int3 at = block.first + Int3(x, y, z);
      const auto pairAt = [&](int up, int ahead) {
        return static_cast<int>(rows[z + ahead][y + up] >> x & 3);
      };
      const int corners = pairAt(0, 0) | pairAt(1, 0) << 2 | pairAt(0, 1) << 4 | pairAt(1, 1) << 6;
      if (corners == 0 || corners == 255) continue;
      part.cells.push_back({at, corners, static_cast<std::uint32_t>(sharp.size())});
      const Sheets& sheets = cachedSheets(corners);
      for (int s = 0; s <= std::ranges::max(sheets); ++s) {
        sheet.clear();
        tangents.clear();
        Vec3 middle(0), retreat(0), normal(1e-9);
        for (int e = 0; e < 12; ++e)
          if (sheets.at(e) == s)
            sheet.push_back(&crossingAt(at + cornerOffset(cubeEdge(e).start), cubeEdge(e).axis));
        for (const Crossing* crossing : sheet) {
          middle += crossing->place() / static_cast<double>(sheet.size());
          retreat += crossing->placeOffEnds() / static_cast<double>(sheet.size());
          normal += crossing->normal;
          tangents.push_back({crossing->place(), crossing->normal});
        }
        part.retreats.emplace_back(samples.position(retreat));
        safe.push_back(samples.position(
            glm::clamp(closestToPlanes(tangents, middle, 4), Vec3(at) + 0.001, Vec3(at) + 0.999)));
        Vec3 corner = closestToPlanes(tangents, middle, 0.04);
        if (closeIn(tangents, corner, block.shape, evaluator))
          corner = closestToPlanes(tangents, middle, 0.04);
        sharp.push_back(samples.position(glm::clamp(corner, Vec3(at) - 1.0, Vec3(at) + 2.0)));
        normals.push_back(glm::normalize(normal));
      }
    }
    // Planes of different features can meet in thin air.
    std::vector<double> fields = evaluator.fields(block.shape, sharp);
    for (std::size_t i = 0; i < sharp.size(); ++i) {
      if (std::abs(fields[i]) < 0.05 * samples.cell) continue;
      if (const double field = evaluator.field(block.shape, safe[i]);
          !(std::abs(fields[i]) < std::abs(field))) {
        sharp[i] = safe[i];
        fields[i] = field;
      }
    }
    if (options.onSurface) project(sharp, fields, normals, block.shape, evaluator);
    for (std::size_t i = 0; i < sharp.size(); ++i) {
      const Vec3 vertex = sharp[i];
      part.vertices.emplace_back(vertex);
      if (!options.colors) continue;
      const Vec3 color =
          evaluator.material(block.shape, vertex, normals[i])[static_cast<int>(Channel::Color)];
      part.colors.emplace_back(std::isnan(color.x + color.y + color.z) ? Vec3(0)
                                                                       : glm::clamp(color, 0.0, 1.0));
    }
  }

  /// Planes from afar meet outside a curved crease, such as a bore's rim. This takes them again from nearer
  /// by.
  bool closeIn(std::span<Tangent> tangents, Vec3 corner, ShapeId shape, FieldEvaluator& evaluator) const {
    const auto turns = [&](const Tangent& other) { return glm::dot(other.normal, tangents[0].normal) < 0.7; };
    if (std::ranges::none_of(tangents, turns)) return false;
    const auto fieldAt = [&](Vec3 place) {
      return evaluator.field(shape, samples.position(place)) / samples.cell;
    };
    for (Tangent& tangent : tangents) {
      constexpr double step = 1e-4;
      const Vec3 place = glm::mix(corner, tangent.place, 0.35);
      const double field = fieldAt(place);
      Vec3 gradient;
      for (int axis = 0; axis < 3; ++axis)
        gradient[axis] = (fieldAt(place + step * Vec3(stepAlong(axis))) - field) / step;
      const Vec3 normal = glm::normalize(gradient);
      if (const double height = field / glm::length(gradient);
          glm::dot(normal, tangent.normal) > 0.95 && std::abs(height) < 0.1)
        tangent = {place - height * normal, normal};
    }
    return true;
  }

  /// One step of the secant method, for the vertices that are a little off the surface.
  void project(std::span<Vec3> vertices, std::span<const double> fields, std::span<const Vec3> normals,
               ShapeId shape, FieldEvaluator& evaluator) const {
    std::vector<std::size_t> off;
    std::vector<Vec3> trials;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (!(std::abs(fields[i]) > 0.002 * samples.cell && std::abs(fields[i]) < samples.cell)) continue;
      off.push_back(i);
      trials.push_back(vertices[i] - normals[i] * fields[i]);
    }
    const std::vector<double> after = evaluator.fields(shape, trials);
    for (std::size_t n = 0; n < off.size(); ++n) {
      const std::size_t i = off[n];
      const double step = fields[i] * fields[i] / (fields[i] - after[n]);
      if (std::abs(step) < 0.15 * samples.cell && step * fields[i] > 0) vertices[i] -= normals[i] * step;
    }
  }

  DualMesh::Quad quadAround(const Crossing& crossing) const {
    DualMesh::Quad quad{&crossing};
    for (int i = 0; i < 4; ++i) {
      const Int3 at = cellAround(crossing, i), step = cellAround(crossing, i + 1) - at;
      const Part& part = parts[samples.blockOf(at)];
      const Cell& cell =
          *std::ranges::lower_bound(part.cells, orderOf(at), {}, [](const Cell& c) { return orderOf(c.at); });
      const Sheets& sheets = cachedSheets(cell.corners);
      quad.vertices.at(i) =
          part.firstVertex + cell.firstVertex + sheets.at(4 * crossing.axis + turnAt(crossing, i));
      const int across = step.x != 0 ? 0 : step.y != 0 ? 1 : 2;
      const auto isInside = [&](int u, int v) {
        const int corner =
            (step[across] > 0 ? 1 : 0) << across | u << (across + 1) % 3 | v << (across + 2) % 3;
        return (cell.corners >> corner & 1) != 0;
      };
      if (isInside(0, 0) == isInside(1, 1) && isInside(0, 1) == isInside(1, 0)) quad.ambiguous |= 1 << i;
    }
    return quad;
  }

  /// Each quad's diagonal is the one that keeps closer to the surface, which is the one along a sharp edge.
  void joinQuads(std::size_t index, FieldEvaluator& evaluator) {
    Part& part = parts[index];
    std::vector<Vec3> middles;
    for (const Crossing& crossing : part.crossings) {
      const auto& corners = part.quads.emplace_back(quadAround(crossing)).vertices;
      for (int i = 0; i < 2; ++i)
        middles.push_back((Vec3(mesh.vertices[corners.at(i)]) + Vec3(mesh.vertices[corners.at(i + 2)])) /
                          2.0);
    }
    const std::vector<double> misses = evaluator.fields(samples.blocks[index].shape, middles);
    for (std::size_t i = 0; i < part.quads.size(); ++i) {
      DualMesh::Quad& quad = part.quads[i];
      const double advantage = std::abs(misses[2 * i]) - std::abs(misses[2 * i + 1]);
      if (std::abs(advantage) > 0.01 * samples.cell
              ? advantage > 0
              : agreement(quad.vertices, 1) > agreement(quad.vertices, 0))
        quad.diagonal = 1;
    }
  }

  /// High where the two triangles on the diagonal from `first` are both large and face the same way.
  double agreement(const std::array<std::uint32_t, 4>& quad, int first) const {
    const auto from = [&](int i) {
      return Vec3(mesh.vertices[quad.at((first + i) % 4)]) - Vec3(mesh.vertices[quad.at(first)]);
    };
    return glm::dot(glm::cross(from(1), from(2)), glm::cross(from(2), from(3)));
  }

  Samples& samples;
  ContourOptions options;
  std::vector<Part> parts;
  DualMesh dual;
  TriangleMesh& mesh = dual.mesh;
};

/// STL has no indices, so programs that read it join equal points. That must not join separate sheets.
void separateTwins(TriangleMesh& mesh) {
  std::vector<glm::vec3*> order(mesh.vertices.size());
  std::iota(order.begin(), order.end(), mesh.vertices.data());
  std::ranges::sort(order, {}, [](const glm::vec3* v) { return std::tuple(v->z, v->y, v->x, v); });
  for (std::size_t i = 1; i < order.size(); ++i) {
    const glm::vec3 before = *order[i - 1];
    glm::vec3& here = *order[i];
    if (here.z == before.z && here.y == before.y && here.x <= before.x)
      here.x = std::nextafter(before.x, std::numeric_limits<float>::max());
  }
}

} // namespace

StitchedMesh contour(Samples& samples, ContourOptions options) {
  StitchedMesh surface = Contour(samples, options).run();
  if (surface.clashes > 0) separateTwins(surface.mesh);
  return surface;
}

} // namespace sdfc
