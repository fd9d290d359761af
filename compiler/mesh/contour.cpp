// Dual contouring (Ju, Losasso, Schaefer and Warren), kept manifold by giving a cell one vertex for each
// separate sheet of surface in it. Each crossed edge of the lattice gives a polygon through the vertices of
// its four cells.
#include "compiler/mesh/contour.hpp"

#include "compiler/mesh/crossings.hpp"
#include "compiler/mesh/pruner.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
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

/// The point closest to the crossings' tangent planes. Damping leaves it at their middle along any direction
/// that they do not fix, as on a flat face or along an edge.
Vec3 closestToPlanes(std::span<const Crossing* const> crossings, Vec3 middle, double damping) {
  glm::dmat3 planes(0);
  Vec3 pull(0), shift(0);
  for (const Crossing* crossing : crossings) {
    const Vec3 normal = crossing->normal;
    planes += glm::outerProduct(normal, normal);
    pull += normal * glm::dot(normal, crossing->place() - middle);
  }
  const glm::dmat3 solve = glm::inverse(planes + glm::dmat3(damping));
  for (int i = 0; i < 4; ++i) shift += solve * (pull - planes * shift);
  // Stopping just short keeps apart the vertices of cells that all find one corner.
  return middle + shift * 0.999;
}

auto orderOf(Int3 point, int axis = 0) { return std::tuple(point.z, point.y, point.x, axis); }

class Contour {
public:
  Contour(Samples& sampled, bool withColors)
      : samples(sampled), colored(withColors), parts(sampled.blocks.size()) {}

  TriangleMesh run() {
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
    }
    samples.forEachBlock("joining vertices",
                         [&](std::size_t block, FieldEvaluator& evaluator) { joinQuads(block, evaluator); });
    for (const Part& part : parts) {
      mesh.triangles.insert(mesh.triangles.end(), part.triangles.begin(), part.triangles.end());
      for (const Crossing* crossing : part.pinched) joinFan(*crossing);
    }
    return std::move(mesh);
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
    std::vector<glm::vec3> vertices, colors;
    std::uint32_t firstVertex = 0;
    std::vector<glm::uvec3> triangles;
    std::vector<const Crossing*> pinched;
  };
  /// The vertices around an edge, counter-clockwise from outside. After each comes a face of the lattice,
  /// which is ambiguous if the surface crosses it twice.
  struct Ring {
    std::array<std::uint32_t, 4> vertices;
    std::array<std::optional<Int3>, 4> ambiguous;
  };

  Vec3 position(Vec3 place) const { return samples.position(Int3(0)) + place * samples.cell; }

  const Crossing& crossingAt(Int3 start, int axis) const {
    return *std::ranges::lower_bound(
        parts[samples.blockOf(start)].crossings, orderOf(start, axis), {},
        [](const Crossing& crossing) { return orderOf(crossing.start, crossing.axis); });
  }

  void placeVertices(std::size_t index, FieldEvaluator& evaluator) {
    const Samples::Block& block = samples.blocks[index];
    Part& part = parts[index];
    const Lattice cells{Int3(Samples::side)}, points{cells.size + 1};
    std::vector<char> inside(points.count());
    for (std::size_t i = 0; i < points.count(); ++i)
      inside[i] = samples.valueAt(block.first + points.pointAt(i)) < 0 ? 1 : 0;

    std::vector<Vec3> sharp, safe, normals;
    std::vector<const Crossing*> sheet;
    for (std::size_t i = 0; i < cells.count(); ++i) {
      const Int3 local = cells.pointAt(i), at = block.first + local;
      int corners = 0;
      for (int corner = 0; corner < 8; ++corner)
        corners |= inside[points.indexOf(local + cornerOffset(corner))] << corner;
      if (corners == 0 || corners == 255) continue;
      part.cells.push_back({at, corners, static_cast<std::uint32_t>(sharp.size())});
      const Sheets& sheets = cachedSheets(corners);
      for (int s = 0; s <= std::ranges::max(sheets); ++s) {
        sheet.clear();
        Vec3 middle(0), normal(1e-9);
        for (int e = 0; e < 12; ++e)
          if (sheets.at(e) == s)
            sheet.push_back(&crossingAt(at + cornerOffset(cubeEdge(e).start), cubeEdge(e).axis));
        for (const Crossing* crossing : sheet) {
          middle += crossing->place() / static_cast<double>(sheet.size());
          normal += crossing->normal;
        }
        sharp.push_back(
            position(glm::clamp(closestToPlanes(sheet, middle, 0.04), Vec3(at) - 1.0, Vec3(at) + 2.0)));
        safe.push_back(
            position(glm::clamp(closestToPlanes(sheet, middle, 4), Vec3(at) + 0.001, Vec3(at) + 0.999)));
        normals.push_back(glm::normalize(normal));
      }
    }
    // Planes of different features can meet in thin air.
    const std::vector<double> fields = evaluator.fields(block.shape, sharp);
    for (std::size_t i = 0; i < sharp.size(); ++i) {
      const double miss = std::abs(fields[i]);
      const bool isGood =
          miss < 0.05 * samples.cell || miss < std::abs(evaluator.field(block.shape, safe[i]));
      const Vec3 vertex = isGood ? sharp[i] : safe[i];
      part.vertices.emplace_back(vertex);
      if (!colored) continue;
      const Vec3 color =
          evaluator.material(block.shape, vertex, normals[i])[static_cast<int>(Channel::Color)];
      part.colors.emplace_back(std::isnan(color.x + color.y + color.z) ? Vec3(0)
                                                                       : glm::clamp(color, 0.0, 1.0));
    }
  }

  Ring ringAround(const Crossing& crossing) const {
    const int u = (crossing.axis + 1) % 3, v = (crossing.axis + 2) % 3;
    // Which of its four edges along the axis this is, to each cell in turn.
    const std::array<int, 4> turn = crossing.startsInside ? std::array{0, 1, 3, 2} : std::array{2, 3, 1, 0};
    const auto cellOf = [&](int i) {
      return crossing.start - stepAlong(u) * (turn.at(i % 4) & 1) - stepAlong(v) * (turn.at(i % 4) >> 1);
    };
    Ring ring;
    for (int i = 0; i < 4; ++i) {
      const Part& part = parts[samples.blockOf(cellOf(i))];
      const Cell& cell = *std::ranges::lower_bound(part.cells, orderOf(cellOf(i)), {},
                                                   [](const Cell& c) { return orderOf(c.at); });
      const Sheets& sheets = cachedSheets(cell.corners);
      ring.vertices.at(i) = part.firstVertex + cell.firstVertex + sheets.at(4 * crossing.axis + turn.at(i));
      const Int3 step = cellOf(i + 1) - cell.at;
      const int across = step[u] != 0 ? u : v, face = 2 * across + (step[across] > 0 ? 1 : 0);
      int crossed = 0;
      for (int e = 0; e < 12; ++e) crossed += sheets.at(e) >= 0 && isOnFace(cubeEdge(e), face) ? 1 : 0;
      if (crossed == 4) ring.ambiguous.at(i) = cell.at + cellOf(i + 1);
    }
    return ring;
  }

  /// Splits each quad along the diagonal that keeps closer to the surface, which is the one along a sharp
  /// edge.
  void joinQuads(std::size_t index, FieldEvaluator& evaluator) {
    Part& part = parts[index];
    std::vector<std::array<std::uint32_t, 4>> quads;
    std::vector<Vec3> middles;
    for (const Crossing& crossing : part.crossings) {
      const Ring ring = ringAround(crossing);
      if (std::ranges::any_of(ring.ambiguous, [](const auto& face) { return face.has_value(); })) {
        part.pinched.push_back(&crossing);
        continue;
      }
      quads.push_back(ring.vertices);
      for (int i = 0; i < 2; ++i)
        middles.push_back(
            (Vec3(mesh.vertices[ring.vertices.at(i)]) + Vec3(mesh.vertices[ring.vertices.at(i + 2)])) / 2.0);
    }
    const std::vector<double> misses = evaluator.fields(samples.blocks[index].shape, middles);
    for (std::size_t i = 0; i < quads.size(); ++i) {
      std::array<std::uint32_t, 4>& quad = quads[i];
      const double advantage = std::abs(misses[2 * i]) - std::abs(misses[2 * i + 1]);
      if (std::abs(advantage) > 0.01 * samples.cell ? advantage > 0 : agreement(quad, 1) > agreement(quad, 0))
        std::rotate(quad.begin(), quad.begin() + 1, quad.end());
      part.triangles.insert(part.triangles.end(), {{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}});
    }
  }

  /// High where the two triangles on the diagonal from `first` are both large and face the same way.
  double agreement(const std::array<std::uint32_t, 4>& quad, int first) const {
    const auto from = [&](int i) {
      return Vec3(mesh.vertices[quad.at((first + i) % 4)]) - Vec3(mesh.vertices[quad.at(first)]);
    };
    return glm::dot(glm::cross(from(1), from(2)), glm::cross(from(2), from(3)));
  }

  /// Two sheets through one face could share the edge between the same two vertices, so each gets a vertex of
  /// its own on that face, and the polygon becomes a fan.
  void joinFan(const Crossing& crossing) {
    const Ring ring = ringAround(crossing);
    const auto addVertex = [&](Vec3 place) {
      mesh.vertices.emplace_back(position(place));
      if (colored) mesh.colors.push_back(glm::vec3(mesh.colors[ring.vertices[0]]));
      return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    };
    const Int3 outerEnd = crossing.start + stepAlong(crossing.axis) * (crossing.startsInside ? 1 : 0);
    std::vector<std::uint32_t> rim;
    for (int i = 0; i < 4; ++i) {
      rim.push_back(ring.vertices.at(i));
      const std::optional<Int3>& face = ring.ambiguous.at(i);
      if (!face) continue;
      const auto [shared, isNew] = faceVertices.try_emplace({orderOf(*face), orderOf(outerEnd)});
      if (isNew) {
        // The face's other crossed edge at the outer end runs from there towards the face's centre.
        Int3 step = *face + 1 - 2 * outerEnd;
        step[crossing.axis] = 0;
        const int axis = step.x != 0 ? 0 : step.y != 0 ? 1 : 2;
        shared->second = addVertex(
            (crossing.place() + crossingAt(glm::min(outerEnd, outerEnd + step), axis).place()) / 2.0);
      }
      rim.push_back(shared->second);
    }
    const std::uint32_t hub = addVertex(crossing.place());
    for (std::size_t i = 0; i < rim.size(); ++i)
      mesh.triangles.emplace_back(hub, rim[i], rim[(i + 1) % rim.size()]);
  }

  Samples& samples;
  bool colored;
  std::vector<Part> parts;
  std::map<std::pair<decltype(orderOf({})), decltype(orderOf({}))>, std::uint32_t> faceVertices;
  TriangleMesh mesh;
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

TriangleMesh contour(Scene scene, const ExportOptions& options) {
  freeze(scene, options.instant);
  Graph& graph = scene.graph;
  Box box = Bounds(scene, Horizon::at(options.instant)).of(scene.root);
  if (options.bounds) {
    box = overlap(box, *options.bounds);
    const ShapeId cube = graph.add({.op = &ops::primitive,
                                    .args = {graph.constant(options.bounds->half()), graph.constant(0)},
                                    .primitive = &primitiveNamed("box")});
    const ShapeId placed = graph.wrap(ops::translate, cube, {graph.constant(options.bounds->centre())});
    // Cutting away the outside, where an intersection would not, leaves the scene's own paint on the cut
    // faces.
    const ShapeId hollow = graph.add({.op = &ops::field, .args = {graph.constant(-1e30)}, .dimensions = 3});
    scene.root = graph.add(
        {.op = &ops::subtract,
         .children = {scene.root, graph.add({.op = &ops::subtract, .children = {hollow, placed}})}});
  }
  const CompileError nothing({}, "the scene has no surface to export",
                             "parts thinner than a cell vanish: raise `--resolution`, and check `--bounds`");
  if (box.empty() || maxOf(box.half()) == 0) throw CompileError(nothing);
  if (!box.finite())
    throw CompileError(
        {}, "the scene is endless, so it has no closed surface",
        "cut it off with `--bounds x0,y0,z0,x1,y1,z1`, or leave out its planes and endless repeats");
  const double longest = 2 * maxOf(box.half()),
               cell = options.cell > 0 ? options.cell : longest / options.resolution;
  if (longest / cell > mostExportResolution + 0.5)
    throw CompileError(
        {}, fmt::format("past the export limit of {} cells along a side", withCommas(mostExportResolution)),
        fmt::format("the scene is {:.4g} long, so `--cell` must be at least {:.4g}", longest,
                    longest / mostExportResolution));

  Samples samples(scene, options.instant, box, cell, options.progress);
  TriangleMesh mesh = Contour(samples, options.colors).run();
  if (mesh.triangles.empty()) throw CompileError(nothing);
  separateTwins(mesh);
  return mesh;
}

} // namespace sdfc
