#include "compiler/analysis/subject.hpp"

#include "compiler/analysis/boxes.hpp"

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

} // namespace sdfc
