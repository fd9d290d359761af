#include "compiler/modelling/skeleton.hpp"

#include "compiler/outline/pen.hpp"

#include <numbers>

namespace sdfc {
namespace {

bool isConvexPolygon(const std::vector<Value>& corners) {
  if (!std::ranges::all_of(corners, [](const Value& corner) { return corner.as<Numbers>(); })) return false;
  const auto at = [&](std::size_t i) { return Vec2(corners[i % corners.size()].as<Numbers>()->value); };
  double turning = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 before = at(i + 1) - at(i), after = at(i + 2) - at(i + 1);
    if (before == Vec2(0)) return false;
    turning += std::abs(std::atan2(wedge(before, after), glm::dot(before, after)));
  }
  return turning < 2 * std::numbers::pi + 1e-9;
}

std::optional<Skeleton> skeletonOfPrimitive(const Maths& m, std::string_view name,
                                            const std::vector<Value>& args) {
  constexpr double mostCorners = 256;
  const auto inSpace = [&](const Value& planar) {
    return m.context.join(std::array{planar, Value(0.0)}, 3, m.span);
  };
  const auto along = [&](Vec2 way, const Value& length) {
    return m(Op::Multiply, Numbers{{way, 0, 0}, 3}, length);
  };
  Skeleton made;
  if (name == "circle" || name == "sphere") return Skeleton{{Numbers{Vec4(0), 3}}, args[0]};
  if (name == "segment") return Skeleton{{inSpace(args[0]), inSpace(args[1])}, args[2]};
  if (name == "rect") {
    made.radius =
        m(Op::Min, args[1], m(Op::Min, m.context.component(args[0], 0), m.context.component(args[0], 1)));
    if (args[1].as<Numbers>() && args[1].as<Numbers>()->value.x == 0) made.radius = 0.0;
    for (const Vec2 sign : {Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1), Vec2(1, -1)})
      made.corners.push_back(along(sign, inSpace(m(Op::Subtract, args[0], made.radius))));
  } else if (name == "polygon") {
    std::ranges::transform(args, std::back_inserter(made.corners), inSpace);
    made.isConvex = isConvexPolygon(made.corners);
  } else if ((name == "ngon" || name == "star") && args[0].as<Numbers>() &&
             args[0].as<Numbers>()->value.x <= mostCorners) {
    made.isConvex = name == "ngon";
    const int each = made.isConvex ? 1 : 2, count = each * static_cast<int>(args[0].as<Numbers>()->value.x);
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      made.corners.push_back(along({-std::sin(angle), std::cos(angle)}, args[1 + i % each]));
    }
  } else {
    return std::nullopt;
  }
  return made;
}

} // namespace

bool keepsForm(const Graph& graph, const Shape& shape) {
  return shape.children.size() == 1 && (shape.op->effect == Operator::Effect::Keeps ||
                                        (shape.is(ops::scale) && graph[shape.args[0]].width == 1));
}

std::optional<Skeleton> skeletonOf(const Maths& maths, ShapeId id) {
  const Graph& graph = maths.context.graph;
  const Shape& shape = graph[id];
  if (isPaint(shape) || shape.is(ops::mark)) return skeletonOf(maths, shape.child());
  std::vector<Value> args;
  for (const ExprId arg : shape.args) args.push_back(maths.context.fromExpr(arg));
  if (shape.primitive) return skeletonOfPrimitive(maths, shape.name(), args);

  static const std::map<const Operator*, Op> ofPoints{{&ops::translate, Op::Add},
                                                      {&ops::rotate, Op::Turn},
                                                      {&ops::flip, Op::Flip},
                                                      {&ops::scale, Op::Multiply}};
  std::optional<Skeleton> inner =
      ofPoints.contains(shape.op) || shape.is(ops::offset) ? skeletonOf(maths, shape.child()) : std::nullopt;
  if (!inner) return inner;
  if (shape.is(ops::offset)) {
    inner->radius = maths(Op::Add, inner->radius, args[0]);
    return inner;
  }
  const auto* radius = inner->radius.as<Numbers>();
  if (shape.is(ops::scale) && !(radius && radius->value.x == 0)) {
    if (!keepsForm(graph, shape)) return std::nullopt;
    inner->radius = maths(Op::Multiply, inner->radius, maths(Op::Abs, args[0]));
  }
  args.insert(args.begin(), 0.0);
  for (Value& corner : inner->corners) {
    args[0] = corner;
    corner = maths.context.apply(ofPoints.at(shape.op), args, maths.span);
  }
  return inner;
}

} // namespace sdfc
