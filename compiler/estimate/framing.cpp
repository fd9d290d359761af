#include "compiler/estimate/framing.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/slopes.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

class SubjectFinder {
public:
  explicit SubjectFinder(const Scene& scene)
      : graph(scene.graph), always(scene, {.settings = Instant{}}), atStart(scene, Horizon::at({})) {}

  Box finiteParts(ShapeId id) {
    if (const auto found = boxes.find(id); found != boxes.end()) return found->second;
    return boxes[id] = compute(id);
  }

  void sortMembers(ShapeId id, Subject& subject) {
    const Shape& shape = graph[id];
    if (atStart.of(id).finite()) {
      subject.finiteShapes.push_back(id);
      subject.isWhole &= always.of(id).finite();
    } else if (shape.is(ops::unite) || isPaint(shape)) {
      for (const ShapeId child : shape.children) sortMembers(child, subject);
    } else {
      subject.ofEndless = hull(subject.ofEndless, finiteParts(id));
      subject.isWhole &= finiteParts(id).empty();
    }
  }

  /// For a scene with nothing finite, such as a terrain: as large as its relief suggests.
  Box landscape(ShapeId id) {
    const Box solid = atStart.of(id);
    Vec3 centre(0);
    double relief = finiteSize(solid);
    for (int i = 0; i < 3 && !solid.empty(); ++i) {
      const double low = solid.low[i], high = solid.high[i];
      if (std::isfinite(low) && std::isfinite(high))
        centre[i] = solid.centre()[i];
      else if (std::isfinite(low) || std::isfinite(high))
        relief = std::max(relief, std::abs(std::isfinite(low) ? low : high));
    }
    return Box{centre, centre}.grown(relief > 0 ? 2 * relief : 1);
  }

private:
  Vec3 copies(const Shape& repeat) {
    const Vec3 spacing = atStart.ranges.of(repeat.args[0]).box().reach();
    Vec3 count = atStart.ranges.of(repeat.args[1]).box().reach();
    for (int i = 0; i < 3; ++i)
      count[i] = spacing[i] == 0 ? 1 : count[i] == infinity ? cellsInView : std::max(count[i], 1.0);
    return count;
  }

  Box compute(ShapeId id) {
    const Shape& shape = graph[id];
    for (Bounds* bounds : {&always, &atStart})
      if (const Box box = bounds->of(id); box.finite() || box.empty()) return box;
    Box inner;
    for (const ShapeId child : shape.children) inner = hull(inner, finiteParts(child));
    if (shape.is(ops::repeat))
      return inner.grown(atStart.ranges.of(shape.args[0]).box().reach() * (copies(shape) - 1.0) / 2.0);
    const Box outer = atStart.outward(shape, inner);
    return outer.finite() ? outer : inner;
  }

  const Graph& graph;
  Bounds always, atStart;
  std::unordered_map<ShapeId, Box> boxes;
};

/// About how many primitives the CPU evaluates for one value of a field. Nested repeats make that huge, and
/// the user's GLSL infinite.
class CpuWork {
public:
  explicit CpuWork(const Scene& scene) : bounds(scene, {}) {}
  double of(ShapeId id);

private:
  Bounds bounds;
  std::unordered_map<ShapeId, double> known;
};

double CpuWork::of(ShapeId id) {
  const Shape& shape = bounds.graph[id];
  if (shape.isForeign) return infinity;
  if (shape.children.empty()) return 1;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  // A grid visits the copies around the point, and a ring all of its own.
  const double copies = shape.is(ops::repeat)         ? 9
                        : shape.is(ops::repeatRadial) ? bounds.ranges.of(shape.args[0])[0].high
                                                      : 1;
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  double work = 0;
  for (const ShapeId child : shape.children) work += std::max(copies, 1.0) * of(child);
  return known[id] = work;
}

/// How far the subject reaches in a direction. Seen from far off, a still shape's field tells that better
/// than its box.
class Extent {
public:
  Extent(const Scene& scene, ShapeId shown, const Box& subject) : box(subject), cpu(scene, {}), shape(shown) {
    constexpr double mostWork = 2e4;
    asksField = CpuWork(scene).of(shown) < mostWork && cpu.bounds.of(shown).finite() &&
                !(fieldReads(scene.graph, shown) & reads::time) && !Slopes(cpu.bounds).mayBeSteep(shown);
  }

  double along(Vec3 direction, Vec3 from) {
    const double far = 1000 * glm::length(box.half());
    const double reach = asksField ? far - cpu.field(shape, box.centre() + far * direction) : infinity;
    return glm::dot(box.centre() - from, direction) +
           std::min(reach, glm::dot(box.half(), glm::abs(direction)));
  }

private:
  Box box;
  FieldEvaluator cpu;
  ShapeId shape;
  bool asksField = false;
};

} // namespace

Subject findSubject(const Scene& scene, ShapeId shown) {
  SubjectFinder finder(scene);
  const Box box = finder.finiteParts(shown);
  const bool isFound = box.finite() && maxOf(box.half()) > 0;
  Subject subject{isFound ? box : finder.landscape(shown)};
  subject.isWhole = isFound;
  finder.sortMembers(shown, subject);
  return subject;
}

Vec3 sideOfView(Vec3 offset, Vec3 up) {
  const Vec3 side = glm::cross(up, offset);
  if (glm::length(side) > 1e-6 * glm::length(offset)) return glm::normalize(side);
  return glm::normalize(glm::cross(up, unitAxis(std::abs(up.z) < 0.9 ? 2 : 0)));
}

Framing frame(const Scene& scene, ShapeId shown, const Box& subject, const Lens& lens) {
  constexpr double widestScreen = 16.0 / 9, filled = 0.84, margin = 1.04;
  const Vec3 up = glm::normalize(lens.up), right = sideOfView(Vec3(0), up);
  const Vec3 back = glm::normalize(0.55 * right + 0.42 * up + 0.85 * glm::cross(right, up));
  const Vec3 side = sideOfView(back, up), above = glm::cross(back, side);
  Extent extent(scene, shown, subject);
  // From there, the two sides of a view that is `span` wide for each unit of distance just touch the subject.
  const auto distanceFor = [&](Vec3 across, double span) {
    const double slope = filled * std::tan(lens.fov / 2) * span, lean = lens.ortho ? 0 : slope;
    const auto reach = [&](double sign) {
      return extent.along(glm::normalize(sign * across + lean * back), lens.target);
    };
    return std::max(reach(1), reach(-1)) * std::hypot(1, lean) / slope;
  };
  const double distance = std::max(
      {margin * extent.along(back, lens.target), distanceFor(above, 1), distanceFor(side, widestScreen)});
  double width = widestScreen;
  for (int i = 1; i <= 6; ++i)
    if (const double less = width - widestScreen / std::exp2(i); distanceFor(side, less) <= distance)
      width = less;
  return {back * distance, width};
}

} // namespace sdfc
