// Merges vertices into their neighbours. Each one that goes stays as a witness on the triangle that covers
// it, so the error is measured, where quadrics would only estimate it. Lengths here are in cells.
#include "compiler/mesh/export/simplify.hpp"

#include "compiler/mesh/export/facet.hpp"
#include "compiler/mesh/export/history.hpp"
#include "compiler/mesh/parallel.hpp"

#include <glm/exponential.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <utility>

namespace sdfc {
namespace {

constexpr std::uint32_t none = UINT32_MAX;
constexpr std::size_t mostNeighbours = 32, mostTries = 4;
/// In the square roots of linear colours, which are about as even as sRGB.
constexpr float colorTolerance = 4.0F / 255;
constexpr float leastPlumpness = 2e-3F, unknown = -1, hopeless = std::numeric_limits<float>::infinity();

/// The triangles around one vertex, each from the vertex on, and a proposal for what takes their place.
struct VertexStar {
  std::uint32_t vertex = 0;
  std::vector<std::uint32_t> corners;
  std::vector<glm::uvec3> triangles;
  std::vector<Facet> facets;

  /// What stands for the vertex. A triangle that would collapse is not `kept`.
  std::uint32_t hub = 0;
  std::vector<Facet> proposed;
  std::vector<std::uint32_t> kept;
  /// Witnesses, each with its place among the triangles.
  std::vector<glm::uvec2> covered;
  std::vector<std::pair<float, std::uint32_t>> choices;
};

class Simplifier {
public:
  Simplifier(TriangleMesh& changing, double cell, Tolerance allowed)
      : mesh(changing), history(mesh), perCell(static_cast<float>(1 / cell)),
        tolerance(static_cast<float>(std::min(allowed.most / cell, 1e6))),
        leastTolerance(static_cast<float>(std::min(allowed.least / cell, 1e6))),
        firstCorner(mesh.vertices.size(), none), nextCorner(3 * mesh.triangles.size()),
        firstWitness(mesh.triangles.size(), none), nextWitness(mesh.vertices.size()),
        costs(mesh.vertices.size(), unknown), allowances(mesh.vertices.size(), leastTolerance),
        normals(mesh.vertices.size()), isOnCrease(mesh.vertices.size()), rests(mesh.vertices.size()),
        isPainted(std::ranges::adjacent_find(mesh.colors, std::not_equal_to()) != mesh.colors.end()) {
    for (std::uint32_t corner = 0; corner < nextCorner.size(); ++corner) link(corner, vertexAt(corner));
  }

  TriangleMesh run(const Progress& progress) {
    // Vertices with close numbers lie close together. Runs of them are thinned apart, and then longer runs.
    const std::size_t count = mesh.vertices.size();
    inRuns(4096, {}, [&](std::uint32_t first, std::uint32_t end, VertexStar& star) {
      for (std::uint32_t vertex = first; vertex < end; ++vertex) survey(vertex, star);
    });
    if (leastTolerance < tolerance)
      inRuns(4096, {}, [&](std::uint32_t first, std::uint32_t end, VertexStar&) {
        for (std::uint32_t vertex = first; vertex < end; ++vertex) allow(vertex);
      });
    for (const auto& stage : {std::pair<std::size_t, float>{8192, 6}, {65536, 24}, {count, hopeless}})
      inRuns(stage.first, progress, [&](std::uint32_t first, std::uint32_t end, VertexStar& star) {
        thin(first, end, stage.second, star);
      });
    settle();
    return history.finish();
  }

private:
  void inRuns(std::size_t length, const Progress& progress, const auto& work) {
    const std::size_t count = mesh.vertices.size();
    inParallel((count + length - 1) / length,
               [&](std::size_t index, std::size_t) {
                 VertexStar star;
                 work(static_cast<std::uint32_t>(index * length),
                      static_cast<std::uint32_t>(std::min(index * length + length, count)), star);
               },
               progress, "simplifying");
  }

  std::uint32_t vertexAt(std::uint32_t corner, std::uint32_t ahead = 0) const {
    return mesh.triangles[corner / 3][static_cast<int>((corner + ahead) % 3)];
  }
  void link(std::uint32_t corner, std::uint32_t vertex) {
    nextCorner[corner] = std::exchange(firstCorner[vertex], corner);
  }
  glm::vec3 offsetOf(glm::vec3 place, const VertexStar& star) const {
    return (place - mesh.vertices[star.vertex]) * perCell;
  }
  glm::vec3 witnessAt(std::uint32_t witness, const VertexStar& star) const {
    return offsetOf(history.places[witness], star);
  }

  void gather(std::uint32_t vertex, VertexStar& star) const {
    star.vertex = vertex;
    star.corners.clear();
    star.triangles.clear();
    star.facets.clear();
    for (std::uint32_t corner = firstCorner[vertex]; corner != none; corner = nextCorner[corner]) {
      const glm::uvec3 t = star.triangles.emplace_back(vertex, vertexAt(corner, 1), vertexAt(corner, 2));
      star.corners.push_back(corner);
      star.facets.emplace_back().place(glm::vec3(0), offsetOf(mesh.vertices[t.y], star),
                                       offsetOf(mesh.vertices[t.z], star));
    }
  }

  void survey(std::uint32_t vertex, VertexStar& star) {
    gather(vertex, star);
    glm::vec3 sum(1e-9F);
    for (const Facet& facet : star.facets) sum += facet.normal * facet.twiceArea;
    normals[vertex] = glm::normalize(sum);
    const glm::vec3 main = std::ranges::max(star.facets, {}, &Facet::twiceArea).normal;
    isOnCrease[vertex] = static_cast<char>(std::ranges::any_of(star.facets, [&](const Facet& facet) {
      return facet.twiceArea > 0.05F && glm::dot(facet.normal, main) < 0.7F;
    }));
  }

  /// A curve may be off by a small share of its radius.
  void allow(std::uint32_t vertex) {
    constexpr float shareOfRadius = 1.1e-3F;
    if (isOnCrease[vertex] != 0) return;
    float turn = 1e-9F, length = 0;
    for (std::uint32_t corner = firstCorner[vertex]; corner != none; corner = nextCorner[corner]) {
      const std::uint32_t other = vertexAt(corner, 1);
      turn = std::max(turn, glm::distance(normals[other], normals[vertex]));
      length = std::max(length, glm::distance(mesh.vertices[other], mesh.vertices[vertex]) * perCell);
    }
    allowances[vertex] = std::clamp(shareOfRadius * length / turn, leastTolerance, tolerance);
  }

  /// Only vertices whose neighbours are all from `first` to `end` go, so that other threads can take other
  /// runs.
  void thin(std::uint32_t first, std::uint32_t end, float longestEdge, VertexStar& star) {
    std::vector<std::uint32_t> open;
    for (std::uint32_t vertex = first; vertex < end; ++vertex) {
      if (firstCorner[vertex] == none) continue;
      open.push_back(vertex);
      costs[vertex] = unknown;
    }
    // What is flat goes first, or a corner could give way to a point beside it.
    for (const float gate : {0.03F, 0.3F, 1.0F, 2.0F, 4.0F})
      for (bool isWorthMore = true; isWorthMore;) {
        for (const std::uint32_t vertex : open) rests[vertex] = 0;
        for (const std::uint32_t vertex : open) {
          if (rests[vertex] != 0 || costs[vertex] > gate * tolerance) continue;
          gather(vertex, star);
          const auto isOurs = [&](glm::uvec3 t) { return t.y >= first && t.y < end; };
          costs[vertex] = std::ranges::all_of(star.triangles, isOurs)
                              ? tryToMerge(star, gate * tolerance, longestEdge)
                              : hopeless;
        }
        const std::size_t gone = std::erase_if(open, [&](std::uint32_t v) { return firstCorner[v] == none; });
        isWorthMore = gone > open.size() / 200;
      }
  }

  /// Returns the cost of the cheapest merge that is left to try. A cost is how far the target lies from the
  /// planes around the vertex, so a vertex on a sharp edge moves only along it.
  float tryToMerge(VertexStar& star, float gate, float longestEdge) {
    float cheapestLeft = hopeless;
    star.choices.clear();
    for (std::size_t i = 0; i < star.facets.size(); ++i) {
      const glm::vec3 step = star.facets[i].corners[1];
      float cost = 0, longestSquared = 0;
      for (const Facet& facet : star.facets) {
        cost = std::max(cost, std::abs(glm::dot(step, facet.normal)));
        longestSquared = std::max(longestSquared, glm::dot(facet.corners[1] - step, facet.corners[1] - step));
      }
      if (longestSquared > longestEdge * longestEdge) continue;
      const std::uint32_t target = star.triangles[i].y;
      const float colorStep = isPainted ? glm::distance(mesh.colors[target], mesh.colors[star.vertex]) : 0;
      if (cost > gate)
        cheapestLeft = std::min(cheapestLeft, cost);
      else
        star.choices.emplace_back(cost / tolerance + 0.01F * glm::length(step) + 4 * colorStep, target);
    }
    std::ranges::sort(star.choices);
    std::size_t tries = 0;
    for (const auto& [rank, target] : star.choices) {
      if (!staysManifold(star, target) || !propose(star, target, mesh.vertices[target])) continue;
      if (coversWitnesses(star)) {
        merge(star);
        return hopeless;
      }
      if (++tries == mostTries) break;
    }
    return cheapestLeft;
  }

  bool staysManifold(const VertexStar& star, std::uint32_t target) const {
    std::size_t neighbours = 0, shared = 0;
    for (std::uint32_t corner = firstCorner[target]; corner != none; corner = nextCorner[corner]) {
      ++neighbours;
      const std::uint32_t other = vertexAt(corner, 1);
      for (const glm::uvec3 t : star.triangles) shared += t.y == other ? 1 : 0;
    }
    const std::size_t after = neighbours + star.triangles.size() - 4;
    return shared == 2 && after >= 3 && after <= mostNeighbours;
  }

  /// How far a short edge lies from the curve that the normals at its ends imply. Witnesses can miss a narrow
  /// groove.
  float sagOf(std::uint32_t from, std::uint32_t to) const {
    const glm::vec3 along = (mesh.vertices[to] - mesh.vertices[from]) * perCell;
    if (isOnCrease[from] != 0 || isOnCrease[to] != 0 || glm::dot(along, along) > 12 * 12) return 0;
    return std::abs(glm::dot(normals[to] - normals[from], along)) / 8;
  }

  /// Whether a triangle could smear colour between the rows of witnesses, unseen.
  bool isStreak(const Facet& facet, glm::uvec3 t) const {
    if (!isPainted) return false;
    const float longest = std::sqrt(facet.twiceArea / facet.plumpness());
    const glm::vec3 a = mesh.colors[t.x], b = mesh.colors[t.y], c = mesh.colors[t.z];
    return longest > 2.3F && facet.twiceArea < 1.2F * longest &&
           maxOf(glm::sqrt(glm::max(a, glm::max(b, c))) - glm::sqrt(glm::min(a, glm::min(b, c)))) >
               2 * colorTolerance;
  }

  /// False if a triangle would turn over, or become a sliver.
  bool propose(VertexStar& star, std::uint32_t hub, glm::vec3 place) const {
    star.hub = hub;
    star.kept.clear();
    star.proposed.resize(star.facets.size());
    glm::vec3 mean(0);
    float thinnest = leastPlumpness;
    for (const Facet& facet : star.facets) {
      mean += facet.normal * facet.twiceArea;
      thinnest = std::min(thinnest, facet.plumpness());
    }
    // This neighbour has an edge to the hub already.
    const auto first = std::ranges::find_if(star.triangles, [&](glm::uvec3 t) { return t.y == hub; });
    const std::uint32_t beside = first == star.triangles.end() ? none : first->z;
    const float meanLength = glm::length(mean);
    for (std::uint32_t i = 0; i < star.facets.size(); ++i) {
      if (star.triangles[i].y == hub || star.triangles[i].z == hub) continue;
      if (hub != star.vertex && star.triangles[i].y != beside &&
          sagOf(hub, star.triangles[i].y) > allowances[hub])
        return false;
      const Facet& old = star.facets[i];
      Facet& made = star.proposed[i];
      made.place(offsetOf(place, star), old.corners[1], old.corners[2]);
      const bool facesOut =
          glm::dot(made.normal, old.normal) > 0.7F || glm::dot(made.normal, mean) > 0.9F * meanLength;
      if (!facesOut || made.plumpness() <= thinnest ||
          (hub != star.vertex && isStreak(made, {hub, star.triangles[i].y, star.triangles[i].z})))
        return false;
      star.kept.push_back(i);
    }
    return true;
  }

  bool keepsColor(std::uint32_t witness, const VertexStar& star, std::uint32_t i, glm::vec3 shares) const {
    if (!isPainted) return true;
    const glm::vec3 mixed = mesh.colors[star.hub] * shares.x + mesh.colors[star.triangles[i].y] * shares.y +
                            mesh.colors[star.triangles[i].z] * shares.z;
    return maxOf(glm::abs(glm::sqrt(glm::abs(mixed)) - glm::sqrt(mesh.colors[witness]))) <= colorTolerance;
  }

  /// Notes a proposed triangle that passes close enough to the witness. One from a sharp edge needs an edge.
  bool cover(std::uint32_t witness, VertexStar& star) const {
    const glm::vec3 p = witnessAt(witness, star);
    for (std::size_t n = 0; n < star.kept.size() && isOnCrease[witness] == 0; ++n) {
      const std::uint32_t i = star.kept[n];
      const glm::vec3 shares = star.proposed[i].sharesOf(p);
      if (std::min({shares.x, shares.y, shares.z}) < -1e-5F ||
          std::abs(star.proposed[i].heightOf(p)) >
              allowances[witness] * glm::dot(star.proposed[i].normal, normals[witness]) ||
          !keepsColor(witness, star, i, shares))
        continue;
      star.covered.emplace_back(witness, i);
      // The next witness most likely lies there too.
      std::swap(star.kept[n], star.kept[0]);
      return true;
    }
    for (const std::uint32_t i : star.kept)
      for (int edge = 0; edge < 3; ++edge) {
        const glm::vec3 shares = star.proposed[i].sharesOnEdge(p, edge),
                        gap = star.proposed[i].pointAt(shares) - p;
        if (glm::dot(gap, gap) > allowances[witness] * allowances[witness] ||
            !keepsColor(witness, star, i, shares))
          continue;
        star.covered.emplace_back(witness, i);
        return true;
      }
    return false;
  }

  bool coversWitnesses(VertexStar& star) const {
    star.covered.clear();
    for (const std::uint32_t i : star.kept) star.proposed[i].prepareShares();
    if (!cover(star.vertex, star)) return false;
    for (const std::uint32_t corner : star.corners)
      for (std::uint32_t witness = firstWitness[corner / 3]; witness != none; witness = nextWitness[witness])
        if (!cover(witness, star)) return false;
    return true;
  }

  void handOverWitnesses(const VertexStar& star) {
    for (const std::uint32_t corner : star.corners) firstWitness[corner / 3] = none;
    for (const glm::uvec2 cover : star.covered)
      nextWitness[cover.x] = std::exchange(firstWitness[star.corners[cover.y] / 3], cover.x);
  }

  void unlinkDropped(std::uint32_t vertex) {
    for (std::uint32_t* at = &firstCorner[vertex]; *at != none;)
      if (history.isDropped(*at / 3))
        *at = nextCorner[*at];
      else
        at = &nextCorner[*at];
  }

  void merge(const VertexStar& star) {
    history.merge(star.vertex, star.hub, star.corners);
    handOverWitnesses(star);
    firstCorner[star.vertex] = none;
    for (std::size_t i = 0; i < star.corners.size(); ++i) {
      const glm::uvec3 t = star.triangles[i];
      costs[t.y] = unknown;
      // Resting until the next pass keeps the thinning even.
      rests[t.y] = 1;
      if (!history.isDropped(star.corners[i] / 3)) {
        link(star.corners[i], star.hub);
        continue;
      }
      unlinkDropped(t.y);
      unlinkDropped(t.z);
    }
  }

  /// The shift that best puts the vertex's triangles amid their witnesses, and leaves flat faces in their
  /// planes.
  glm::vec3 shiftOf(const VertexStar& star) const {
    glm::dmat3 planes(0);
    Vec3 pull(0);
    double total = 0;
    for (std::size_t i = 0; i < star.corners.size(); ++i) {
      const Facet& facet = star.facets[i];
      double sum = 0, count = 0, highest = 0;
      for (std::uint32_t w = firstWitness[star.corners[i] / 3]; w != none; w = nextWitness[w], ++count) {
        const double height = facet.heightOf(witnessAt(w, star));
        sum += height;
        highest = std::max(highest, std::abs(height));
      }
      const bool isFlat = highest < 0.02 * tolerance && facet.twiceArea > 4;
      const Vec3 normal = facet.normal;
      planes += glm::outerProduct(normal, normal) * (facet.twiceArea * (isFlat ? 1e6 : 1));
      // A triangle's own corners count for half a witness, at no height.
      if (!isFlat) pull += normal * (facet.twiceArea * sum / (count + 0.5));
      total += isFlat ? 0 : facet.twiceArea;
    }
    return total > 0 ? glm::inverse(planes + glm::dmat3(0.03 * total)) * pull : Vec3(0);
  }

  /// Chords cut every curve short, which would take volume from the solid.
  void settle() {
    VertexStar star;
    std::vector<std::pair<std::uint32_t, glm::vec3>> shifts;
    for (std::uint32_t vertex = 0; vertex < firstCorner.size(); ++vertex) {
      if (firstCorner[vertex] == none) continue;
      gather(vertex, star);
      if (const glm::vec3 shift = shiftOf(star); glm::length(shift) > 0.02F * tolerance)
        shifts.emplace_back(vertex, shift);
    }
    for (const auto& [vertex, shift] : shifts) {
      gather(vertex, star);
      for (const float share : {1.0F, 0.5F}) {
        const glm::vec3 place = mesh.vertices[vertex] + shift * share / perCell;
        if (glm::length(shift) * share > tolerance || !propose(star, vertex, place) || !coversWitnesses(star))
          continue;
        handOverWitnesses(star);
        history.move(vertex, place, star.corners);
        break;
      }
    }
  }

  TriangleMesh& mesh;
  MeshHistory history;
  float perCell, tolerance, leastTolerance;
  /// Linked lists: of each vertex's corners, and of each triangle's witnesses.
  std::vector<std::uint32_t> firstCorner, nextCorner, firstWitness, nextWitness;
  std::vector<float> costs, allowances;
  /// As they were at first.
  std::vector<glm::vec3> normals;
  std::vector<char> isOnCrease, rests;
  bool isPainted;
};

} // namespace

TriangleMesh simplified(TriangleMesh mesh, double cell, Tolerance tolerance, const Progress& progress) {
  return Simplifier(mesh, cell, tolerance).run(progress);
}

} // namespace sdfc
