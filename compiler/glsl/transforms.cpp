// ShapeWriter's operations on one operand.
#include "compiler/glsl/shapes.hpp"
#include "compiler/scene/rotation.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Text rotated(const Text& vector, Vec3 axis, const Text& angle) {
  for (int i = 0; i < 3; ++i)
    if (std::abs(axis[i]) == 1)
      return call(fmt::format("rotate{}", "XYZ"[i]), {vector, axis[i] > 0 ? angle : negative(angle)});
  return call("rotateAbout", {vector, literal(axis), angle});
}

Text unturned(const Text& vector, Vec4 turn) {
  const Vec3 axis(turn);
  if ((axis.x != 0) + (axis.y != 0) + (axis.z != 0) == 1)
    return rotated(vector, glm::sign(axis), literal(-2 * std::atan2(glm::length(axis), turn.w)));
  std::vector<Text> entries;
  for (int column = 0; column < 3; ++column)
    for (int row = 0; row < 3; ++row)
      entries.push_back(literal(std::round(turned(turn, unitAxis(column))[row] * 1e7) / 1e7));
  return infix(vector, "*", call("mat3", entries));
}

bool usesPointAgain(ShapeKind kind) {
  return kind == ShapeKind::Symmetry || (kind >= ShapeKind::Elongate && kind <= ShapeKind::Warp) ||
         kind == ShapeKind::Extrude || kind == ShapeKind::Revolve;
}

} // namespace

/// Applies the part of a shape's map that turns or mirrors, as it is at `point`, to a vector.
Text ShapeWriter::moved(const Shape& shape, const std::vector<Text>& args, const Text& point,
                        const Text& vector) const {
  switch (shape.kind) {
  case ShapeKind::Rotate:
  case ShapeKind::Turn: return turnedBack(shape, args, vector);
  case ShapeKind::Flip: return call("reflect", {vector, args[0]});
  case ShapeKind::Symmetry: return call("fold", {vector, point, args[0]});
  case ShapeKind::Twist: return call("rotateY", {vector, infix(negative(args[0]), "*", member(point, "y"))});
  case ShapeKind::Bend: return call("rotateZ", {vector, infix(negative(args[0]), "*", member(point, "x"))});
  default: return vector;
  }
}

Text ShapeWriter::turnedBack(const Shape& shape, const std::vector<Text>& args, const Text& vector) const {
  const Expr& first = graph[shape.args[0]];
  if (shape.kind == ShapeKind::Turn)
    return first.op == Op::Constant ? unturned(vector, first.value) : call("unturn", {vector, args[0]});
  return first.op == Op::Constant ? rotated(vector, Vec3(first.value), negative(args[1]))
                                  : call("rotateAbout", {vector, args[0], negative(args[1])});
}

Text ShapeWriter::scaleOf(const Shape& shape, const Text& scale) const {
  return graph.isConstant(shape.args[0])
             ? scale
             : call("nonzero", {graph[shape.args[0]].width == 1 ? call("vec3", {scale}) : scale});
}

Text ShapeWriter::fromOperand(const Shape& shape, const std::vector<Text>& args, const Text& point,
                              const Text& d) const {
  switch (shape.kind) {
  case ShapeKind::Scale: {
    const Expr& scale = graph[shape.args[0]];
    if (scale.op != Op::Constant)
      return infix(d, "*", call("leastOf", {call("abs", {scaleOf(shape, args[0])})}));
    const double least = scale.width == 1 ? std::abs(scale.value.x) : minOf(glm::abs(Vec3(scale.value)));
    return least == 1 ? d : infix(d, "*", literal(least));
  }
  case ShapeKind::Offset:
  case ShapeKind::Displace: return infix(d, "-", args[0]);
  case ShapeKind::Shell: return infix(call("abs", {d}), "-", infix(literal(0.5), "*", args[0]));
  case ShapeKind::Extrude: return call("extrude", {d, member(point, "z"), args[0], args[1]});
  default: return d;
  }
}

Text ShapeWriter::transformed(const PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  Body& body = *place.body;
  if (usesPointAgain(shape.kind)) namePoint(place);
  const bool hasSlope = shape.kind == ShapeKind::Displace || shape.kind == ShapeKind::Warp;
  const std::vector<Text> args =
      exprs.write(std::span(shape.args).first(hasSlope ? 1 : shape.args.size()), place);
  const Text& p = place.point;

  Place inner = place;
  switch (shape.kind) {
  case ShapeKind::Translate: inner.point = infix(p, "-", args[0]); break;
  case ShapeKind::Warp: inner.point = infix(p, "+", args[0]); break;
  case ShapeKind::Scale: inner.point = infix(p, "/", scaleOf(shape, args[0])); break;
  case ShapeKind::Elongate: {
    const Text size = graph.isConstant(shape.args[0]) ? args[0] : call("max", {args[0], literal(0)});
    inner.point = infix(p, "-", call("clamp", {p, negative(size), size}));
    break;
  }
  case ShapeKind::Extrude: inner.point = call("vec3", {member(p, "xy"), literal(0)}); break;
  case ShapeKind::Revolve:
    inner.point =
        call("vec3", {infix(call("length", {member(p, "xz")}), "-", args[0]), member(p, "y"), literal(0)});
    break;
  default: inner.point = moved(shape, args, p, p);
  }
  if (place.base && shape.reads & reads::normal) {
    const Text n = body.named("vec3", "q", place.normal);
    inner.normal = moved(shape, args, p, n);
    if (shape.kind == ShapeKind::Scale)
      inner.normal = call("normalize", {infix(n, "*", scaleOf(shape, args[0]))});
    if (shape.kind == ShapeKind::Revolve)
      inner.normal = {
          fmt::format("vec3(dot({0}.xz, {1}.xz) / max(length({1}.xz), 1e-30), {0}.y, 0.0)", n.code, p.code)};
  }

  Text operand = shortened(value(node.children[0], inner), place);
  if (!place.base) return fromOperand(shape, args, p, operand);
  if (fromOperand(shape, args, p, {"d"}).code == "d") return operand;
  operand = body.named("Surface", "s", operand);
  body.assign(member(operand, "d"), fromOperand(shape, args, p, member(operand, "d")));
  return operand;
}

} // namespace sdfc
