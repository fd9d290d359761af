#include "compiler/plan/framing.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

constexpr double cellsInView = 5;

class SubjectFinder {
public:
  explicit SubjectFinder(const Scene& scene)
      : graph(scene.graph), always(scene, {.settings = Instant{}}), atStart(scene, Horizon::at({})) {}

  Box finiteParts(ShapeId id) {
    if (const auto found = boxes.find(id); found != boxes.end()) return found->second;
    return boxes[id] = compute(id);
  }

  double parts(ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.children.empty()) return shape.primitives;
    if (const auto found = counts.find(id); found != counts.end()) return found->second;
    double count = 0;
    for (const ShapeId child : shape.children) count += parts(child);
    if (shape.is(ops::repeat)) count *= copies(shape).x * copies(shape).y * copies(shape).z;
    return counts[id] = count;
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
  std::unordered_map<ShapeId, double> counts;
};

} // namespace

Subject findSubject(const Scene& scene) {
  SubjectFinder finder(scene);
  const Box box = finder.finiteParts(scene.root);
  return {box.finite() && maxOf(box.half()) > 0 ? box : finder.landscape(scene.root),
          std::max(finder.parts(scene.root), 1.0)};
}

Vec3 sideOfView(Vec3 offset, Vec3 up) {
  const Vec3 side = glm::cross(up, offset);
  if (glm::length(side) > 1e-6 * glm::length(offset)) return glm::normalize(side);
  return glm::normalize(glm::cross(up, unitAxis(std::abs(up.z) < 0.9 ? 2 : 0)));
}

Vec3 framingOffset(const Box& subject, Vec3 target, Vec3 up, double fov, bool ortho) {
  constexpr double narrowestScreen = 4.0 / 3, margin = 1.04;
  up = glm::normalize(up);
  const Vec3 right = sideOfView(Vec3(0), up);
  const Vec3 back = glm::normalize(0.55 * right + 0.42 * up + 0.85 * glm::cross(right, up));
  const Vec3 side = sideOfView(back, up), above = glm::cross(back, side);
  double distance = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = glm::mix(subject.low, subject.high, Vec3(i & 1, (i >> 1) & 1, i >> 2)) - target;
    const double height =
        std::max(std::abs(glm::dot(corner, above)), std::abs(glm::dot(corner, side)) / narrowestScreen);
    const double depth = glm::dot(corner, back);
    distance =
        std::max({distance, margin * depth, margin * height / std::tan(fov / 2) + (ortho ? 0 : depth)});
  }
  return back * distance;
}

} // namespace sdfc
