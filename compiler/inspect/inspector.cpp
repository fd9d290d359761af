#include "compiler/inspect/inspector.hpp"

#include "compiler/analysis/slopes.hpp"
#include "compiler/interpret/interpret.hpp"
#include "compiler/mesh/export/export.hpp"
#include "compiler/scene/replacer.hpp"
#include "compiler/scene/rotation.hpp"

#include <glm/matrix.hpp>

namespace sdfc {
namespace {

std::size_t numberOf(const Graph& graph, const Shape& mark) {
  return static_cast<std::size_t>(graph[mark.args[0]].value.x);
}

} // namespace

Inspector::Inspector(const std::filesystem::path& file) {
  MeshStore meshes(true);
  scene = interpret(sources, meshes, sources.read(file), {.marks = &marks});
}

std::vector<Inspector::Visit> Inspector::visitsAt(FieldEvaluator& cpu, Vec3 p) {
  std::vector<Visit> visits;
  std::optional<std::size_t> open;
  cpu.watcher = [&](const Shape& mark, Vec3 place, std::optional<double> value) {
    if (value) {
      visits[open.value_or(0)].field = *value;
      open = visits[open.value_or(0)].outer;
      return;
    }
    if (open) visits[*open].isSimplest = false;
    Replacer inCell(scene.graph, reads::anyCell, [&](ExprId cell) {
      return scene.graph[cell].op == Op::Cell && (mark.reads & scene.graph[cell].reads)
                 ? scene.graph.constant(Vec3(cpu.value(cell)))
                 : cell;
    });
    visits.push_back({&mark, place, 0, std::exchange(open, visits.size()), inCell(mark.child())});
  };
  cpu.field(p);
  cpu.watcher = nullptr;
  return visits;
}

Sighting Inspector::sightingOf(FieldEvaluator& cpu, Vec3 p, const Visit& visit) {
  const double step = 1e-6 * (1 + glm::length(p));
  glm::dmat3 inward(0);
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 nearest(infinity);
    for (const Visit& other : visitsAt(cpu, p + step * unitAxis(axis)))
      if (other.mark == visit.mark &&
          glm::distance(other.place, visit.place) < glm::distance(nearest, visit.place))
        nearest = other.place;
    inward[axis] = nearest.x < infinity ? (nearest - visit.place) / step : unitAxis(axis);
  }
  if (visit.mark->dimensions == 2) {
    glm::dmat3 rows = glm::transpose(inward);
    rows[2] = glm::cross(rows[0], rows[1]) / std::max(glm::length(rows[0]), 1e-30);
    inward = glm::transpose(rows);
  }
  // Inside what `elongate` has pulled apart, a way leads nowhere.
  const double volume = glm::length(inward[0]) * glm::length(inward[1]) * glm::length(inward[2]);
  const glm::dmat3 outward =
      std::abs(glm::determinant(inward)) > 1e-6 * volume ? glm::inverse(inward) : glm::dmat3(1);
  Sighting seen{numberOf(scene.graph, *visit.mark), p, glm::dmat4(outward), Vec3(0), visit.shape};
  seen.toWorld[3] = Vec4(p - outward * visit.place, 1);
  const Shape* last = &scene.graph[visit.shape];
  while (isPaint(*last)) last = &scene.graph[last->child()];
  if (last->is(ops::translate)) seen.pivot = cpu.value(last->args[0]);
  return seen;
}

std::vector<Sighting> Inspector::along(Vec3 origin, Vec3 direction, const Instant& instant) {
  constexpr int mostSteps = 3000;
  FieldEvaluator cpu(scene, instant);
  const double first = std::abs(cpu.field(origin));
  const double slope = std::clamp(Slopes(cpu.bounds).of(scene.root, 0.1 * first).guess, 1.0, 4.0);
  // A 2D scene is met at once, and an eye inside a solid looks past it.
  bool wasOutside = scene.isFlat;
  double t = 0;
  for (int i = 0;; ++i) {
    const double d = cpu.field(origin + t * direction), least = 2e-4 * (t + first);
    if (d < -1e-3 * least && wasOutside) break;
    if (i == mostSteps || scene.isFlat || !(t < 1e12)) return {};
    wasOutside |= d > 0;
    t += std::max(std::abs(d) / slope, least);
  }
  const Vec3 hit = origin + t * direction;
  const std::vector<Visit> visits = visitsAt(cpu, hit);
  // What is hit lies near zero, and so does all that holds it. In 2D it is the last that covers the point.
  std::optional<std::size_t> best;
  double least = infinity;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    double misfit = 0;
    for (std::optional at = i; at; at = visits[*at].outer)
      misfit = std::max(misfit, scene.isFlat ? visits[*at].field : std::abs(visits[*at].field));
    misfit += scene.isFlat ? 0 : 1e-3 * std::abs(visits[i].field);
    if (visits[i].isSimplest && misfit <= least) least = misfit, best = i;
  }
  std::vector<Sighting> found;
  for (; best && found.size() < 32; best = visits[*best].outer)
    found.push_back(sightingOf(cpu, hit, visits[*best]));
  return found;
}

std::optional<std::size_t> Inspector::markAt(const std::filesystem::path& file, std::uint32_t offset) const {
  std::optional<std::size_t> best;
  const auto lengthOf = [&](std::size_t i) { return marks[i].span.end - marks[i].span.begin; };
  for (std::size_t i = 0; i < marks.size(); ++i)
    if (const Span span = marks[i].span; span.begin <= offset && offset <= span.end &&
                                         sources[span.file].path.lexically_normal() == file &&
                                         (!best || lengthOf(i) < lengthOf(*best)))
      best = i;
  return best;
}

std::vector<Sighting> Inspector::copiesOf(std::size_t mark, Vec3 near, const Instant& instant) {
  constexpr std::size_t mostCopies = 12;
  FieldEvaluator cpu(scene, instant);
  // Off every plane of symmetry.
  const auto askew = [](Vec3 p) { return p + 1e-4 * (1 + glm::length(p)) * Vec3(0.41, 0.73, 0.23); };
  const auto ownVisits = [&](Vec3 p) {
    std::vector<Visit> visits = visitsAt(cpu, p);
    std::erase_if(visits, [&](const Visit& visit) { return numberOf(scene.graph, *visit.mark) != mark; });
    std::ranges::stable_sort(visits, {}, &Visit::field);
    visits.resize(std::min(visits.size(), mostCopies));
    return visits;
  };
  std::vector<Sighting> copies;
  for (const Visit& visit : ownVisits(askew(near))) copies.push_back(sightingOf(cpu, askew(near), visit));
  // What is bent or repeated is placed truly only from close by.
  for (int round = 0; round < 2 && !copies.empty(); ++round) {
    const Box box = cpu.bounds.of(copies[0].shape);
    if (!box.finite()) break;
    const Vec3 middle = askew(copies[0].toWorld * Vec4(box.centre(), 1));
    const std::vector<Visit> there = ownVisits(middle);
    if (const auto same = std::ranges::find(there, copies[0].shape, &Visit::shape); same != there.end())
      copies[0] = sightingOf(cpu, middle, *same);
  }
  return copies;
}

TriangleMesh Inspector::surfaceOf(ShapeId shape, const Instant& instant, double reach) {
  Scene own{.graph = scene.graph, .root = shape, .params = scene.params};
  Box box = Bounds(scene, Horizon::at(instant)).of(shape);
  const bool isFinite = box.finite();
  if (!isFinite) box = overlap(box, Box::around(Vec3(reach)));
  if (box.empty() || own.graph[shape].isForeign) return {};
  if (own.graph[shape].dimensions == 2) {
    own.root = own.graph.wrap(ops::extrude, shape,
                              {own.graph.constant(maxOf(box.half()) / 40), own.graph.constant(0.0)});
    box = box.grown({0, 0, infinity});
  }
  try {
    return exportMesh(
               std::move(own),
               {.instant = instant,
                .resolution = isFinite ? 48 : 16,
                .bounds = isFinite ? std::nullopt : std::optional(overlap(box, Box::around(Vec3(reach)))),
                .colors = false})
        .mesh;
  } catch (const CompileError&) {
    return {};
  }
}

} // namespace sdfc
