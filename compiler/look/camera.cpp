#include "compiler/look/camera.hpp"

#include "compiler/analysis/extents.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/estimate/framing.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>
#include <set>

namespace sdfc {
namespace {

constexpr double defaultFov = 0.6;

/// A repeat has as many parts as the union of its copies.
class PartCounter {
public:
  explicit PartCounter(Graph& shapes) : graph(shapes) {}

  /// A ring of cutters, as the flutes of a column, is one detail.
  ExprId count(ShapeId id, bool cuts) {
    const Shape& shape = graph[id];
    if (shape.children.empty()) return graph.constant(shape.primitives);
    if (const auto found = known.find({id, cuts}); found != known.end()) return found->second;
    double fixed = 0;
    ExprId all = graph.constant(0.0);
    for (std::size_t i = 0; i < shape.children.size(); ++i) {
      const ExprId own = count(shape.children[i], cuts || (i > 0 && isCut(shape)));
      if (graph.isConstant(own))
        fixed += graph[own].value.x;
      else
        all = graph.apply(Op::Add, {all, own});
    }
    all = graph.apply(Op::Add, {all, graph.constant(fixed)});
    const bool isRing = shape.is(ops::repeatRadial) && !cuts;
    const int axes = shape.is(ops::repeat) ? 3 : int(isRing);
    for (int axis = 0; axis < axes; ++axis) {
      const ExprId copies = graph.component(shape.args.back(), axis);
      if (graph[copies].reads & reads::anyCell) continue;
      all = graph.apply(Op::Multiply, {all, graph.isConstant(copies, infinity)
                                                ? graph.constant(cellsInView)
                                                : graph.apply(Op::Max, {copies, graph.constant(1.0)})});
    }
    return known[{id, cuts}] = all;
  }

private:
  Graph& graph;
  std::map<std::pair<ShapeId, bool>, ExprId> known;
};

struct Corners {
  ExprId low, high;
};

constexpr double mostFollowed = 64;

double movingPrimitives(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (fieldReads(graph, id) == 0) return 0;
  if (shape.primitives <= mostFollowed || shape.children.size() > 4 * mostFollowed) return shape.primitives;
  double count = 0;
  for (const ShapeId child : shape.children)
    if ((count += movingPrimitives(graph, child)) > mostFollowed) break;
  return count;
}

/// Of each crowd, only the members that can get farthest each way, and a few others.
ShapeId outriders(Bounds& bounds, Graph& graph, ShapeId id, int depth = 0) {
  constexpr std::size_t others = 6;
  constexpr int deepest = 12;
  const Shape& shape = graph[id];
  if (shape.primitives <= others || depth > deepest || fieldReads(graph, id) == 0) return id;
  std::vector<ShapeId> kept = shape.children;
  if (isUnion(shape) && kept.size() > 2 * others) {
    std::set<ShapeId> chosen;
    for (int i = 0; i < 6; ++i) {
      const Vec3 axis = unitAxis(i / 2) * (i % 2 == 0 ? -1.0 : 1.0);
      chosen.insert(std::ranges::max(kept, {}, [&](ShapeId member) {
        return bounds.of(member).empty() ? -infinity : extentAlong(bounds.of(member), axis).high;
      }));
    }
    for (std::size_t i = 0; i < others; ++i) chosen.insert(kept[(2 * i + 1) * kept.size() / (2 * others)]);
    kept.assign(chosen.begin(), chosen.end());
  }
  for (ShapeId& child : kept) child = outriders(bounds, graph, child, depth + 3 * int(kept.size() > 1));
  return graph.withChildren(id, std::move(kept));
}

/// The box around a finite shape in this frame, where that is a short formula.
std::optional<Corners> cornersNow(Bounds& bounds, Graph& graph, ShapeId all, const Box& still) {
  if (fieldReads(graph, all) == 0 || movingPrimitives(graph, all) > mostFollowed) return std::nullopt;
  Extents extents(graph, bounds);
  std::array<std::vector<ExprId>, 2> sides;
  for (int i = 0; i < 6; ++i) {
    const Vec3 axis = unitAxis(i / 2) * (i % 2 == 0 ? -1.0 : 1.0);
    std::optional<ExprId> reach = extents.of(all, {.axis = axis}, Box::everything(), graph.constant(0.0));
    if (!reach) return std::nullopt;
    if (!still.empty()) reach = graph.apply(Op::Max, {*reach, graph.constant(extentAlong(still, axis).high)});
    sides.at(i % 2).push_back(i % 2 == 0 ? graph.apply(Op::Negate, {*reach}) : *reach);
  }
  return Corners{graph.vector(sides[0], 3), graph.vector(sides[1], 3)};
}

/// For a camera that the scene places. A subject that keeps about its size is taken as still.
void followSubject(Scene& scene, const Subject& subject, const Look& look, ViewScale& view) {
  constexpr double mostChange = 1.5;
  Graph& graph = scene.graph;
  Corners box{graph.constant(roundedOutward(subject.box).low),
              graph.constant(roundedOutward(subject.box).high)};
  bool isWhole = subject.isWhole;
  Bounds bounds(scene, {});
  const ShapeId all = unionOf(graph, subject.finiteShapes);
  const ShapeId followed = graph[all].primitives > mostFollowed ? outriders(bounds, graph, all) : all;
  if (const std::optional<Corners> now = cornersNow(bounds, graph, followed, subject.ofEndless)) {
    const ExprId radius = graph.apply(
        Op::Multiply,
        {graph.apply(Op::Length, {graph.apply(Op::Subtract, {now->high, now->low})}), graph.constant(0.5)});
    if (const Interval range = ExprRanges(scene, {}).of(radius)[0]; range.high > mostChange * range.low) {
      view.radius = graph.apply(
          Op::Max, {radius, graph.constant(significant(1e-3 * glm::length(subject.box.half()), 1))});
      box = *now;
      isWhole = subject.ofEndless.empty();
    }
  }
  const ExprId beyond = graph.apply(Op::Max, {graph.apply(Op::Subtract, {box.low, look.position}),
                                              graph.apply(Op::Subtract, {look.position, box.high})});
  view.gap = graph.apply(Op::Length, {graph.apply(Op::Max, {beyond, graph.constant(0.0)})});
  // What has no end is as near wherever the camera goes.
  if (!isWhole) view.gap = graph.apply(Op::Min, {view.gap, view.distance});
}

} // namespace

ViewScale placeCamera(Scene& scene, ShapeId shown, Look& look) {
  Graph& graph = scene.graph;
  const CameraSetting& given = scene.camera;
  const Subject subject = findSubject(scene, shown);
  const double radius = glm::length(subject.box.half());
  look.subject = subject.box;
  look.ortho = given.ortho;
  if (given.aperture && !graph.isConstant(*given.aperture, 0)) look.aperture = given.aperture;
  look.focus = given.focus;
  look.up = given.up.value_or(graph.constant(unitAxis(1)));
  look.fov = given.fov.value_or(graph.constant(defaultFov));
  look.target = given.target.value_or(graph.constant(roundedFor(subject.box.centre(), radius)));
  ViewScale view{.radius = graph.constant(radius),
                 .parts =
                     graph.apply(Op::Max, {PartCounter(graph).count(shown, false), graph.constant(1.0)})};

  if (given.position) {
    look.position = *given.position;
    view.distance = graph.apply(Op::Length, {graph.apply(Op::Subtract, {look.position, look.target})});
    if (graph.isConstant(view.distance, 0))
      throw CompileError(graph.origin(look.position).span, "the camera is at its own target",
                         "give `camera` a `target` that differs from its `position`");
    followSubject(scene, subject, look, view);
    return view;
  }

  ExprEvaluator atStart(scene, {});
  const Vec3 target(atStart(look.target));
  const Framing framing = frame(
      scene, planesApart(graph, shown).second, subject.box,
      {.target = target, .up = Vec3(atStart(look.up)), .fov = atStart(look.fov).x, .ortho = look.ortho});
  const Vec3 offset = roundedFor(framing.offset, radius);
  look.position = graph.apply(Op::Add, {look.target, graph.constant(offset)});
  look.frameWidth = significant(framing.width, 2);
  view.distance = graph.constant(glm::length(offset));
  view.gap = graph.constant(subject.box.distanceTo(target + offset));
  return view;
}

Pose orbitedCamera(const Scene& scene, const Look& look, const Instant& instant, double yaw, double pitch,
                   double zoom) {
  ExprEvaluator value(scene, instant);
  const Vec3 target(value(look.target)), up = glm::normalize(Vec3(value(look.up)));
  const Vec3 offset = Vec3(value(look.position)) - target;
  constexpr double steepest = std::numbers::pi / 2 - 1e-4;
  pitch = std::clamp(pitch + std::atan2(glm::dot(offset, up), glm::length(glm::cross(up, offset))), -steepest,
                     steepest);
  const Vec3 level = glm::cross(turned(turnAbout(up, yaw), sideOfView(offset, up)), up);
  const Vec3 back = std::cos(pitch) * level + std::sin(pitch) * up;
  return {target + back * glm::length(offset) * std::exp2(-zoom), target, up, value(look.fov).x};
}

} // namespace sdfc
