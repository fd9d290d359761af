#include "compiler/analysis/extents.hpp"

#include "compiler/scene/rotation.hpp"

#include <glm/matrix.hpp>

namespace sdfc {
namespace {

/// The `Min` or the `Max` of two, with all the constants of a chain gathered at its end.
ExprId extremeOf(Graph& graph, Op op, ExprId a, ExprId b) {
  if (graph.isConstant(a)) std::swap(a, b);
  const auto endsInConstant = [&](ExprId id) {
    return graph[id].op == op && graph.isConstant(graph[id].args[1]);
  };
  if (endsInConstant(b))
    return extremeOf(graph, op, extremeOf(graph, op, a, graph[b].args[0]), graph[b].args[1]);
  if (!endsInConstant(a)) return graph.apply(op, {a, b});
  const ExprId rest = graph[a].args[0], known = graph[a].args[1];
  return graph.isConstant(b) ? graph.apply(op, {rest, graph.apply(op, {known, b})})
                             : graph.apply(op, {graph.apply(op, {rest, b}), known});
}

using Kind = Coordinate::Kind;

/// Shared shapes could make a walk very long.
constexpr double mostNodes = 2000;

/// The part of a vector that the distance of a radial or a spherical coordinate sees.
Vec3 seenPart(const Coordinate& coordinate, Vec3 v) {
  return coordinate.kind == Kind::Spherical ? v : v - glm::dot(v, coordinate.axis) * coordinate.axis;
}

/// Whether turning about an axis through the origin leaves the coordinate as it is.
bool keepsUnderTurns(const Coordinate& coordinate, Vec3 axis) {
  return (coordinate.kind == Kind::Spherical || isParallel(coordinate.axis, axis)) &&
         glm::length(glm::cross(coordinate.centre, axis)) <= 1e-9 * glm::length(coordinate.centre);
}

} // namespace

ExprId Extents::sum(ExprId a, ExprId b) {
  const auto isOpposite = [&](ExprId x, ExprId y) {
    return graph[x].op == Op::Negate && graph[x].args[0] == y;
  };
  if (isOpposite(a, b) || isOpposite(b, a)) return graph.constant(0.0);
  return graph[b].op == Op::Negate ? graph.apply(Op::Subtract, {a, graph[b].args[0]})
                                   : graph.apply(Op::Add, {a, b});
}

std::optional<ExprId> Extents::halfExtent(const Shape& shape, int axis) {
  const int argument = shape.primitive->sizedBy.at(axis);
  if (argument < 0) return std::nullopt;
  const ExprId size = graph.component(shape.args[argument], axis);
  return bounds.ranges.of(size)[0].low < 0 ? graph.apply(Op::Abs, {size}) : size;
}

std::optional<CarriedCoordinate> Extents::carried(const Shape& shape, const Coordinate& coordinate,
                                                  bool isInward) {
  const Ranges ranges{bounds, shape};
  CarriedCoordinate far{coordinate, 1, graph.constant(0.0)};
  const std::optional<Affine> transform = shape.op->affine(ranges);
  if (!transform) {
    const bool isLinear = coordinate.kind == Kind::Linear;
    const bool keeps =
        shape.is(ops::repeatRadial) ? keepsUnderTurns(coordinate, radialAxis(shape.dimensions))
        : shape.is(ops::repeat)
            ? isLinear && extentAlong(bounds.outward(shape, Box::around(Vec3(0))), coordinate.axis).single()
        : shape.is(ops::rotate) ? ranges[0].single() && keepsUnderTurns(coordinate, ranges[0].box().low)
                                : shape.is(ops::symmetry) && isLinear &&
                                      extentAlong(ranges[0].box(), coordinate.axis).magnitude() < 1e-9;
    return keeps ? std::optional(far) : std::nullopt;
  }

  // The near side's point is `linear * p + sign * offset`.
  const glm::dmat3 linear = isInward ? transform->linear : glm::inverse(transform->linear);
  const double sign = isInward ? 1 : -1;
  if (coordinate.kind == Kind::Linear) {
    far.scale = glm::length(coordinate.axis * linear);
    far.coordinate.axis = coordinate.axis * linear / far.scale;
    for (int i = 0; i < 3 && transform->offset; ++i)
      if (const double share = sign * coordinate.axis[i]; std::abs(share) > 1e-12) {
        const ExprId part = product(graph.component(*transform->offset, i), std::abs(share));
        far.shift = share < 0 ? difference(far.shift, part) : sum(far.shift, part);
      }
    return far;
  }

  far.scale = glm::length(linear[0]);
  const Range offsets(ranges.offsetsOf(*transform));
  for (int i = 0; i < 3; ++i) {
    const Vec3 seen = seenPart(coordinate, unitAxis(i));
    if (std::abs(glm::length(linear[i]) - far.scale) > 1e-9 * far.scale) return std::nullopt;
    if (glm::length(seen) < 1e-9) continue;
    if (!offsets[i].single()) return std::nullopt;
    far.coordinate.centre -= sign * offsets[i].low * seen;
  }
  far.coordinate.centre = glm::inverse(linear) * far.coordinate.centre;
  far.coordinate.axis = glm::inverse(linear) * coordinate.axis * far.scale;
  return far;
}

std::optional<ExprId> Extents::ofPrimitive(ShapeId id, const Coordinate& coordinate) {
  const Shape& shape = graph[id];
  const bool isBall = shape.name() == "sphere";
  if (coordinate.kind != Kind::Linear) {
    const bool isAbout = shape.primitive->isRound && coordinate.kind == Kind::Radial &&
                         isParallel(coordinate.axis, radialAxis(shape.dimensions));
    if (!isBall && !isAbout) return std::nullopt;
    return sum(halfExtent(shape, 0).value_or(graph.constant(bounds.of(id).high.x)),
               graph.constant(glm::length(seenPart(coordinate, coordinate.centre))));
  }
  if (isBall) return halfExtent(shape, 0);
  if (shape.name() == "plane" && graph.isConstant(shape.args[0]) &&
      glm::distance(Vec3(graph[shape.args[0]].value), coordinate.axis) < 1e-9)
    return shape.args[1];

  ExprId total = graph.constant(0.0);
  for (int i = 0; i < shape.dimensions; ++i) {
    if (std::abs(coordinate.axis[i]) < 1e-12) continue;
    const std::optional<ExprId> half = halfExtent(shape, i);
    if (!half) return std::nullopt;
    total = sum(total, product(*half, std::abs(coordinate.axis[i])));
  }
  return total;
}

std::optional<ExprId> Extents::ofCombination(const Shape& shape, const Coordinate& coordinate,
                                             const Box& region, ExprId level) {
  if (isCut(shape)) return of(shape.child(), coordinate, region, level);
  const bool isMeet = isCombination(shape) && !isUnion(shape);
  const double depth = isBlend(shape) && !isMeet ? bounds.blendDepth(shape) : 0;
  const double width = depth > 0 ? bounds.blendWidth(shape) : 0;
  std::vector<ShapeId> near = shape.children;
  std::erase_if(near, [&](ShapeId operand) {
    return !isMeet && overlap(bounds.of(operand, highest(level) + depth + width), region).empty();
  });
  if (near.size() > 1) level = sum(level, graph.constant(depth));

  std::optional<ExprId> all;
  for (const ShapeId operand : near) {
    const std::optional<ExprId> own = of(operand, coordinate, region, level);
    if (!own && !isMeet) return std::nullopt;
    if (!own || own == all) continue;
    all = all ? extremeOf(graph, isMeet ? Op::Min : Op::Max, *all, *own) : own;
  }
  return all;
}

std::optional<ExprId> Extents::acrossRing(const Shape& ring, const Coordinate& coordinate, ExprId level) {
  const Vec3 axis = radialAxis(ring.dimensions);
  if (coordinate.kind != Kind::Linear || std::abs(glm::dot(coordinate.axis, axis)) > 1e-12 ||
      fieldReads(graph, ring.child()) == 0)
    return std::nullopt;
  const ExprRanges::CellScope cells(bounds.ranges, ring);
  std::vector<ExprId> sides;
  for (const Vec3 way : {unitAxis(0), glm::cross(unitAxis(0), axis)}) {
    const auto ahead = of(ring.child(), {.axis = way}, Box::everything(), level),
               behind = of(ring.child(), {.axis = -way}, Box::everything(), level);
    if (!ahead || !behind) return std::nullopt;
    sides.push_back(extremeOf(graph, Op::Max, *ahead, *behind));
  }
  const ExprId radius = graph.apply(Op::Length, {graph.vector(sides, 2)});
  return ring.level >= 0 && graph[radius].reads & reads::cell(ring.level) ? std::nullopt
                                                                          : std::optional(radius);
}

std::optional<ExprId> Extents::byRule(ShapeId id, const Coordinate& coordinate, const Box& region,
                                      ExprId level) {
  const Shape& shape = graph[id];
  const auto ofOperand = [&](const Coordinate& own, ExprId at) {
    return of(shape.child(), own, bounds.inward(shape, region), at);
  };
  if (shape.primitive) {
    const std::optional<ExprId> own = ofPrimitive(id, coordinate);
    return own && (shape.primitive->isExact || shape.name() == "plane" || graph.isConstant(level, 0))
               ? std::optional(sum(*own, level))
               : std::nullopt;
  }
  if (isCombination(shape) || shape.is(ops::choice) || shape.is(ops::morph))
    return ofCombination(shape, coordinate, region, level);
  if (isPaint(shape)) return ofOperand(coordinate, level);
  if (shape.is(ops::offset)) return ofOperand(coordinate, sum(level, shape.args[0]));
  if (shape.op->hollows) return ofOperand(coordinate, sum(level, product(shape.args[0], 0.5)));
  if (shape.is(ops::extrude) && coordinate.kind != Kind::Spherical) {
    const bool isAlong = isParallel(coordinate.axis, unitAxis(2)), isLinear = coordinate.kind == Kind::Linear;
    if (isAlong && isLinear) return sum(shape.args[0], level);
    if (isLinear ? std::abs(coordinate.axis.z) < 1e-12 : isAlong) return ofOperand(coordinate, level);
  }
  if (shape.is(ops::revolve) && keepsUnderTurns(coordinate, unitAxis(1))) {
    if (coordinate.kind == Kind::Linear) return ofOperand(coordinate, level);
    const auto profile =
        coordinate.kind == Kind::Radial ? ofOperand({.axis = unitAxis(0)}, level) : std::nullopt;
    return profile ? std::optional(sum(*profile, shape.args[0])) : std::nullopt;
  }

  const std::optional<CarriedCoordinate> inner = carried(shape, coordinate, true);
  if (!inner) return shape.is(ops::repeatRadial) ? acrossRing(shape, coordinate, level) : std::nullopt;
  const Box points = bounds.inward(shape, region);
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  const std::optional<ExprId> own =
      of(shape.child(), inner->coordinate, points, product(level, bounds.operandLevel(id, 1)));
  if (!own || (shape.level >= 0 && graph[*own].reads & reads::cell(shape.level))) return std::nullopt;
  return before(*inner, *own);
}

std::optional<ExprId> Extents::of(ShapeId id, const Coordinate& coordinate, const Box& region, ExprId level) {
  if (graph[id].nodes <= mostNodes)
    if (const std::optional<ExprId> known = byRule(id, coordinate, region, level)) return known;
  const Box box = overlap(bounds.of(id, highest(level)), region);
  if (box.empty() || coordinate.kind != Kind::Linear) return std::nullopt;
  const double most = extentAlong(box, coordinate.axis).high;
  return most < infinity ? std::optional(graph.constant(most)) : std::nullopt;
}

} // namespace sdfc
