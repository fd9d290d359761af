#include "compiler/estimate/framing.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/slopes.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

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
