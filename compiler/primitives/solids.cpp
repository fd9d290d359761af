// The 3D primitives.

#include "compiler/primitives/define.hpp"

namespace sdfc::define {
namespace {

Box ballBounds(Ranges a, double level) { return Box::around(Vec3(most(a[0]) + level)); }
Box sizeBounds(Ranges a, double level) { return Box::around(sizeOf(a[0]) + level); }
Box upright(double radius, double halfHeight) { return Box::around({radius, halfHeight, radius}); }
Box columnBounds(Ranges a, double level) { return upright(most(a[0]), most(a[1])).grown(level); }
Box ringBounds(Ranges a, double level) { return upright(most(a[0]), 0).grown(most(a[1]) + level); }

Box planeBounds(Ranges a, double level) {
  Box box = Box::everything();
  const Vec3 normal = sizeOf(a[0]);
  for (int axis = 0; axis < 3; ++axis) {
    if (normal[(axis + 1) % 3] != 0 || normal[(axis + 2) % 3] != 0) continue;
    if (a[0].low[axis] > 0) box.high[axis] = a[1].high.x + level;
    if (a[0].high[axis] < 0) box.low[axis] = -a[1].high.x - level;
  }
  return box;
}

Box capsuleBounds(Ranges a, double level) {
  return hull(placesOf(a.subspan(0, 1)).grown(most(a[2])), placesOf(a.subspan(1, 1)).grown(most(a[3])))
      .grown(level);
}

Box helixBounds(Ranges a, double level) {
  const double pitch = most(a[2]), turns = most(a[3]);
  return upright(most(a[0]), pitch == 0 || turns == 0 ? 0 : pitch * turns / 2).grown(most(a[1]) + level);
}

/// The curve stays within the hull of its ends and the midpoints of its two legs.
Box bezierBounds(Ranges a, double level) {
  const auto midway = [&](int end) {
    return ArgumentRange{(a[end].low + a[1].low) / 2.0, (a[end].high + a[1].high) / 2.0};
  };
  const ArgumentRange points[]{a[0], midway(0), midway(2), a[2]};
  return placesOf(points).grown(most(a[3]) + level);
}

} // namespace

std::vector<Primitive> solids() {
  using namespace formula;
  return {
      {.name = "sphere",
       .parameters = {{"radius"}},
       .doc = "A ball.",
       .example = "sphere(1)",
       .function = "sdSphere",
       .evaluate = evaluator(sdSphere),
       .bounds = ballBounds,
       .cost = 6,
       .growsOutward = true,
       .sizedBy = {0, 0, 0},
       .isRound = true,
       .isExact = true,
       .isConvex = true},
      {.name = "box",
       .parameters = {{"size", Type::Size}, named("round", Type::Length)},
       .doc = "A box with the given half-extents. Rounding its edges keeps the outer size. A `chamfer` takes "
              "that much off each face along an edge.",
       .example = "box(1, 0.5, 0.7, round=0.1)",
       .function = "sdRoundBox",
       .plainFunction = "sdBox",
       .evaluate = evaluator(sdRoundBox),
       .bounds = sizeBounds,
       .cost = 16,
       .growsOutward = true,
       .sizedBy = {0, 0, 0},
       .straightAlong = "xyz",
       .isExact = true,
       .isConvex = true},
      {.name = "box_frame",
       .parameters = {{"size", Type::Size}, {"thickness"}},
       .doc = "The twelve edges of a box, as square bars that lie inside it.",
       .example = "box_frame([1, 0.6, 0.8], 0.15)",
       .function = "sdBoxFrame",
       .evaluate = evaluator(sdBoxFrame),
       .bounds = sizeBounds,
       .cost = 52,
       .evenAlong = "xyz",
       .sizedBy = {0, 0, 0},
       .isExact = true},
      {.name = "plane",
       .parameters = {named("normal", Type::Direction, {0, 1, 0, 0}), named("offset", Type::Number)},
       .doc = "Everything behind a plane that lies `offset` along `normal` from the origin.",
       .example = "plane(offset=-1) | sphere(1)",
       .function = "sdPlane",
       .evaluate = evaluator(sdPlane),
       .bounds = planeBounds,
       .cost = 4},
      {.name = "torus",
       .parameters = {{"major"}, {"minor"}},
       .doc = "A ring in the XZ plane: a tube of radius `minor` around a circle of radius `major`.",
       .example = "torus(1, 0.3)",
       .function = "sdTorus",
       .evaluate = evaluator(sdTorus),
       .bounds = ringBounds,
       .cost = 10,
       .evenAlong = "y",
       .sizedBy = {-1, 1, -1},
       .isRound = true,
       .isExact = true},
      {.name = "capped_torus",
       .parameters = {{"major"}, {"minor"}, {"angle"}},
       .doc = "The part of a torus that spans `angle`, centred on +Z, with round ends.",
       .example = "capped_torus(1, 0.25, 240deg)",
       .function = "sdCappedTorus",
       .evaluate = evaluator(sdCappedTorus),
       .bounds = ringBounds,
       .cost = 24,
       .evenAlong = "xy",
       .sizedBy = {-1, 1, -1},
       .isExact = true},
      {.name = "link",
       .parameters = {{"major"}, {"minor"}, {"half_length"}},
       .doc =
           "A chain link in the XY plane: a torus with straight sides that reach `half_length` up and down.",
       .example = "link(0.5, 0.15, 0.4)",
       .function = "sdLink",
       .evaluate = evaluator(sdLink),
       .bounds =
           [](Ranges a, double level) {
             return Box::around({most(a[0]), most(a[0]) + most(a[2]), 0}).grown(most(a[1]) + level);
           },
       .cost = 13,
       .evenAlong = "xyz",
       .sizedBy = {-1, -1, 1},
       .isExact = true},
      {.name = "cylinder",
       .parameters = {{"radius"}, {"half_height"}, named("round", Type::Length)},
       .doc = "A cylinder along Y. Rounding its rims keeps the outer size.",
       .example = "cylinder(0.6, 0.8, round=0.1)",
       .function = "sdRoundCylinder",
       .plainFunction = "sdCylinder",
       .evaluate = evaluator(sdRoundCylinder),
       .bounds = columnBounds,
       .cost = 15,
       .growsOutward = true,
       .sizedBy = {0, 1, 0},
       .straightAlong = "y",
       .isRound = true,
       .isExact = true,
       .isConvex = true},
      {.name = "cone",
       .parameters = {{"radius"}, {"half_height"}, named("top", Type::Length)},
       .doc = "A cone along Y with its base at the bottom. `top` is the upper radius.",
       .example = "cone(0.8, 0.8, top=0.2)",
       .function = "sdCone",
       .evaluate = evaluator(sdCone),
       .bounds = [](Ranges a,
                    double level) { return upright(max(most(a[0]), most(a[2])), most(a[1])).grown(level); },
       .cost = 32,
       .sizedBy = {-1, 1, -1},
       .isRound = true,
       .isExact = true,
       .isConvex = true},
      {.name = "capsule",
       .parameters = {{"a", Type::Point},
                      {"b", Type::Point},
                      {"radius"},
                      {.name = "end_radius", .byName = true, .fallbackTo = 2}},
       .doc = "A rod from `a` to `b` with round ends. `end_radius` is the radius at `b`.",
       .example = "capsule([-1, 0, 0], [1, 0.5, 0], 0.5, end_radius=0.2)",
       .function = "sdTaperedCapsule",
       .plainFunction = "sdCapsule",
       .evaluate = evaluator(sdTaperedCapsule),
       .bounds = capsuleBounds,
       .cost = 20,
       .isExact = true,
       .isConvex = true},
      {.name = "ellipsoid",
       .parameters = {{"size", Type::Size}},
       .doc = "An ellipsoid with the given half-axes. Its field is the true distance to 1%, inside too; a "
              "scaled sphere is cheaper.",
       .example = "ellipsoid(1, 0.4, 0.6)",
       .function = "sdEllipsoid",
       .evaluate = evaluator(sdEllipsoid),
       .bounds = [](Ranges a, double level) { return ellipsoidBounds(sizeOf(a[0]), level); },
       .cost = 170,
       .growsOutward = true,
       .sizedBy = {0, 0, 0},
       .isConvex = true},
      {.name = "prism",
       .parameters = {count("sides", 3), {"radius"}, {"half_height"}},
       .doc = "A regular prism along Y. Its corners lie `radius` from the axis, one of them towards +Z.",
       .example = "prism(6, 1, 0.4)",
       .function = "sdPrism",
       .evaluate = evaluator(sdPrism),
       .bounds = [](Ranges a, double level) { return columnBounds(a.subspan(1), level); },
       .cost = 75,
       .evenAlong = "xy",
       .sizedBy = {1, 2, 1},
       .straightAlong = "y",
       .isExact = true},
      {.name = "pyramid",
       .parameters = {{"half_width"}, {"half_height"}},
       .doc = "A pyramid along Y with its square base at the bottom.",
       .example = "pyramid(1, 0.7)",
       .function = "sdPyramid",
       .evaluate = evaluator(sdPyramid),
       .bounds = columnBounds,
       .cost = 60,
       .evenAlong = "xz",
       .sizedBy = {0, 1, 0},
       .isExact = true,
       .isConvex = true},
      {.name = "tetrahedron",
       .parameters = {{"radius"}},
       .doc = "A regular tetrahedron that stands on a face. Its corners lie `radius` from the origin.",
       .example = "tetrahedron(1)",
       .function = "sdTetrahedron",
       .evaluate = evaluator(sdTetrahedron),
       .bounds = ballBounds,
       .cost = 38,
       .isExact = true},
      {.name = "octahedron",
       .parameters = {{"radius"}},
       .doc = "A regular octahedron. Its corners lie on the axes, `radius` from the origin.",
       .example = "octahedron(1)",
       .function = "sdOctahedron",
       .evaluate = evaluator(sdOctahedron),
       .bounds = ballBounds,
       .cost = 28,
       .growsOutward = true,
       .sizedBy = {0, 0, 0},
       .isExact = true,
       .isConvex = true},
      {.name = "dodecahedron",
       .parameters = {{"radius"}},
       .doc = "A regular dodecahedron. Its corners lie `radius` from the origin.",
       .example = "dodecahedron(1)",
       .function = "sdDodecahedron",
       .evaluate = evaluator(sdDodecahedron),
       .bounds = ballBounds,
       .cost = 48,
       .growsOutward = true},
      {.name = "icosahedron",
       .parameters = {{"radius"}},
       .doc = "A regular icosahedron. Its corners lie `radius` from the origin.",
       .example = "icosahedron(1)",
       .function = "sdIcosahedron",
       .evaluate = evaluator(sdIcosahedron),
       .bounds = ballBounds,
       .cost = 48,
       .growsOutward = true},
      {.name = "gyroid",
       .parameters = {{"period", Type::Positive}, {"thickness"}},
       .doc = "An endless sheet, about `thickness` thick, that repeats every `period` along each axis. Its "
              "field understates the distance.",
       .example = "gyroid(0.8, 0.05) & sphere(1)",
       .function = "sdGyroid",
       .evaluate = evaluator(sdGyroid),
       .bounds = [](Ranges, double) { return Box::everything(); },
       .cost = 60},
      {.name = "helix",
       .parameters = {{"major"}, {"minor"}, {"pitch"}, {"turns"}},
       .doc = "A right-handed coil about Y, of wire with radius `minor`. It rises by `pitch` each turn, and "
              "its middle is on +X.",
       .example = "helix(0.6, 0.1, 0.4, 4)",
       .function = "sdHelix",
       .evaluate = evaluator(sdHelix),
       .bounds = helixBounds,
       .cost = 380},
      {.name = "bezier",
       .parameters = {{"a", Type::Point}, {"b", Type::Point}, {"c", Type::Point}, {"radius"}},
       .doc = "A tube along the quadratic Bezier curve from `a` to `c` that is pulled towards `b`.",
       .example = "bezier([-1, 0, 0], [0, 2, 0], [1, 0, 0], 0.15)",
       .function = "sdBezier",
       .evaluate = evaluator(sdBezier),
       .bounds = bezierBounds,
       .cost = 360},
  };
}

} // namespace sdfc::define
