#include "compiler/library/call.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Value translate(Call& call) {
  const ShapeId shape = call[0].shape();
  return call.wrap(ShapeKind::Translate, shape, {call[1].inSpace(call.dimensionsOf(shape, call[1].value))});
}

ShapeId turned(Call& call, ShapeId shape, ExprId axis, ExprId angle) {
  return call.context.graph.isConstant(angle, 0) ? shape : call.wrap(ShapeKind::Rotate, shape, {axis, angle});
}

ShapeId turned(Call& call, ShapeId shape, int axis, const Given& angle) {
  Vec3 unit(0);
  unit[axis] = 1;
  return turned(call, shape, call.context.graph.constant(unit), angle.number());
}

ShapeId solidShape(const Call& call) {
  const ShapeId shape = call[0].shape();
  if (call.dimensionsOf(shape) == 2)
    call[0].reject("a 3D shape", "`rotate(angle)` turns it in its plane, and `extrude` makes it solid");
  return shape;
}

Value rotate(Call& call) {
  ShapeId shape = call[0].shape();
  const Given angles = call[1];
  const int dimensions = call.context.graph[shape].dimensions, width = call.context.widthOf(angles.value);
  if (dimensions == 2 || (dimensions == 0 && width == 1)) return turned(call, shape, 2, angles);
  if (width != 3) angles.reject("three angles", "`rotate_x`, `rotate_y` and `rotate_z` take one");
  for (int axis = 0; axis < 3; ++axis)
    shape = turned(call, shape, axis, angles.with(call.context.component(angles.value, axis)));
  return shape;
}

template <int Axis>
Value rotateAboutAxis(Call& call) {
  return turned(call, Axis == 2 ? call[0].shape() : solidShape(call), Axis, call[1]);
}

Value rotateAbout(Call& call) {
  const ShapeId shape = solidShape(call);
  const ExprId axis = call[1].direction(3).vector(3);
  return turned(call, shape, axis, call[2].number());
}

Value scale(Call& call) {
  const ShapeId shape = call[0].shape();
  const Given factor = call[1];
  factor.require([](double x) { return std::abs(x) >= std::numeric_limits<float>::min(); },
                 "other than zero");
  if (call.context.widthOf(factor.value) == 1) return call.wrap(ShapeKind::Scale, shape, {factor.number()});
  const int dimensions = call.dimensionsOf(shape, factor.value);
  const std::array<int, 3> axes{0, 1, dimensions == 2 ? 0 : 2};
  const Value factors = call.context.swizzle(factor.spread(dimensions).value, axes);
  return call.wrap(ShapeKind::Scale, shape, {factor.with(factors).vector(3)});
}

template <ShapeKind Kind>
Value reflected(Call& call) {
  const ShapeId shape = call[0].shape();
  const int dimensions = call.dimensionsOf(shape, call[1].value);
  return call.wrap(Kind, shape, {call[1].direction(dimensions).inSpace(dimensions)});
}

Value mirror(Call& call) {
  const Value flipped = reflected<ShapeKind::Flip>(call);
  return call.context.add({.kind = ShapeKind::Union, .children = {call[0].shape(), *flipped.as<ShapeId>()}},
                          call.span);
}

Value offset(Call& call) {
  const ShapeId shape = call[0].shape();
  return call.wrap(ShapeKind::Offset, shape, {call[1].number()});
}

Value shell(Call& call) {
  const ShapeId shape = call[0].shape();
  return call.wrap(ShapeKind::Shell, shape, {call[1].notNegative().number()});
}

Value elongate(Call& call) {
  const ShapeId shape = call[0].shape();
  const int dimensions = call.dimensionsOf(shape, call[1].value);
  return call.wrap(ShapeKind::Elongate, shape,
                   {call[1].notNegative().spread(dimensions).inSpace(dimensions)});
}

} // namespace

std::vector<Builtin> transformBuiltins() {
  return {
      {"translate(shape, *v)", "Moves a shape by a vector, or by one number for each axis.",
       "sphere(0.5) | box(0.4).translate(1, 0.2, 0)", translate},
      {"rotate(shape, *angles)",
       "Turns a shape about X, then Y, then Z, each counter-clockwise seen from the axis's tip. A 2D shape "
       "takes one angle.",
       "box(1, 0.2, 0.5).rotate(20deg, 0, 30deg)", rotate},
      {"rotate_x(shape, angle)", "Turns a shape about X, from +Y towards +Z.",
       "torus(1, 0.3).rotate_x(90deg)", rotateAboutAxis<0>},
      {"rotate_y(shape, angle)", "Turns a shape about Y, from +Z towards +X.",
       "box(1, 0.2, 0.5).rotate_y(time)", rotateAboutAxis<1>},
      {"rotate_z(shape, angle)", "Turns a shape about Z, from +X towards +Y.",
       "cylinder(0.3, 1).rotate_z(45deg)", rotateAboutAxis<2>},
      {"rotate_about(shape, axis, angle)", "Turns a shape about any axis through the origin.",
       "box(0.6).rotate_about([1, 1, 0], 40deg)", rotateAbout},
      {"scale(shape, *s)",
       "Scales a shape by one number, or by one for each axis. A negative flips it; zero is an error.",
       "torus(1, 0.3).scale(1, 2, 0.6)", scale},
      {"flip(shape, normal)", "The reflection of a shape in the plane through the origin with this normal.",
       "cone(0.6, 0.8).flip([0, 1, 0])", reflected<ShapeKind::Flip>},
      {"mirror(shape, normal)", "A shape together with its reflection.",
       "capsule([-0.2, 0, 0], [1, 1, 0], 0.2).mirror([1, 0, 0])", mirror},
      {"symmetry(shape, normal)",
       "Keeps the side that `normal` points to, and reflects it over the other. It costs one copy where "
       "`mirror` costs two.",
       "capsule([-0.2, 0, 0], [1, 1, 0], 0.2).symmetry([1, 0, 0])", reflected<ShapeKind::Symmetry>},
      {"offset(shape, r)", "Grows a shape by `r`, which rounds its edges. A negative `r` shrinks it.",
       "box(0.6).offset(0.2)", offset},
      {"shell(shape, thickness)", "A wall of this thickness, centred on the shape's surface.",
       "sphere(1).shell(0.1) & plane()", shell},
      {"elongate(shape, *size)", "Pulls the halves of a shape apart by `size` each way, and fills the gap.",
       "torus(0.5, 0.15).elongate(0.6, 0, 0)", elongate},
  };
}

} // namespace sdfc
