// The 2D primitives.

#include "compiler/primitives/define.hpp"

#include <cmath>

namespace sdfc::define {
namespace {

Box flat(Box box) {
  box.low.z = box.high.z = 0;
  return box;
}

Box disc(double radius) { return Box::around({radius, radius, 0}); }
Box discBounds(Ranges a, double level) { return disc(most(a[0]) + level); }

double polygonField(Vec3 p, std::span<const Vec4> points) {
  Vec2 state(infinity, 1), previous(points.back());
  for (const Vec4& point : points) {
    state = formula::polygonEdge(state, Vec2(p), previous, Vec2(point));
    previous = Vec2(point);
  }
  return state.y * std::sqrt(state.x);
}

} // namespace

std::vector<Primitive> flatShapes() {
  using namespace formula;
  return {
      {.name = "circle",
       .dimensions = 2,
       .parameters = {{"radius"}},
       .doc = "A disc.",
       .example = "circle(1).extrude(0.2)",
       .function = "sdCircle",
       .evaluate = evaluator(sdCircle),
       .bounds = discBounds,
       .cost = 5,
       .growsOutward = true,
       .sizedBy = {0, 0, -1},
       .isRound = true,
       .isExact = true,
       .isConvex = true},
      {.name = "rect",
       .dimensions = 2,
       .parameters = {{"size", Type::Size}, named("round", Type::Length)},
       .doc = "A rectangle with the given half-extents. Rounding its corners keeps the outer size.",
       .example = "rect(1, 0.6, round=0.2).extrude(0.2)",
       .function = "sdRoundRect",
       .plainFunction = "sdRect",
       .evaluate = evaluator(sdRoundRect),
       .bounds = [](Ranges a, double level) { return flat(Box::around(sizeOf(a[0]) + level)); },
       .cost = 11,
       .growsOutward = true,
       .sizedBy = {0, 0, -1},
       .straightAlong = "xy",
       .isExact = true,
       .isConvex = true},
      {.name = "polygon",
       .dimensions = 2,
       .parameters = {{.name = "points", .type = Type::Points, .least = 3}},
       .doc = "The polygon through a list of points, in either order. Where it crosses itself, the even-odd "
              "rule decides.",
       .example = "polygon([[-1, -1], [1, -1], [0, 0], [1, 1], [-1, 1]]).extrude(0.2)",
       .function = "polygonEdge",
       .evaluate = polygonField,
       .bounds = [](Ranges a, double level) { return flat(placesOf(a).grown(level)); },
       .cost = 20,
       .isExact = true},
      {.name = "ellipse",
       .dimensions = 2,
       .parameters = {{"size", Type::Size}},
       .doc = "An ellipse with the given half-axes. Its field is the true distance to 1%, inside too.",
       .example = "ellipse(1, 0.5).extrude(0.2)",
       .function = "sdEllipse",
       .evaluate = evaluator(sdEllipse),
       .bounds = [](Ranges a,
                    double level) { return flat(ellipsoidBounds(Vec3(Vec2(sizeOf(a[0])), 0), level)); },
       .cost = 160,
       .growsOutward = true,
       .sizedBy = {0, 0, -1}},
      {.name = "segment",
       .dimensions = 2,
       .parameters = {{"a", Type::Point}, {"b", Type::Point}, {"radius"}},
       .doc = "A stroke from `a` to `b` with round ends.",
       .example = "segment([-1, -0.5], [1, 0.5], 0.2).extrude(0.2)",
       .function = "sdSegment",
       .evaluate = evaluator(sdSegment),
       .bounds = [](Ranges a, double level) { return flat(placesOf(a.first(2)).grown(most(a[2]) + level)); },
       .cost = 13,
       .isExact = true},
      {.name = "ngon",
       .dimensions = 2,
       .parameters = {count("sides", 3), {"radius"}},
       .doc = "A regular polygon. Its corners lie `radius` from the origin, one of them straight up.",
       .example = "ngon(5, 1).extrude(0.2)",
       .function = "sdNgon",
       .evaluate = evaluator(sdNgon),
       .bounds = [](Ranges a, double level) { return disc(most(a[1]) + level); },
       .cost = 65,
       .evenAlong = "x",
       .sizedBy = {1, 1, -1},
       .isExact = true},
      {.name = "star",
       .dimensions = 2,
       .parameters = {count("points", 2), {"radius"}, {"inner"}},
       .doc = "A star whose tips lie `radius` from the origin, one of them straight up, and whose notches "
              "lie `inner` from it.",
       .example = "star(5, 1, 0.45).extrude(0.2)",
       .function = "sdStar",
       .evaluate = evaluator(sdStar),
       .bounds = [](Ranges a, double level) { return disc(max(most(a[1]), most(a[2])) + level); },
       .cost = 65,
       .evenAlong = "x",
       .isExact = true},
      {.name = "arc",
       .dimensions = 2,
       .parameters = {{"radius"}, {"angle"}, {"thickness"}},
       .doc = "A stroke along the part of a circle that spans `angle`, centred on +Y, with round ends.",
       .example = "arc(1, 240deg, 0.3).extrude(0.2)",
       .function = "sdArc",
       .evaluate = evaluator(sdArc),
       .bounds = [](Ranges a, double level) { return disc(most(a[0]) + most(a[2]) / 2 + level); },
       .cost = 20,
       .evenAlong = "x",
       .isExact = true},
      {.name = "pie",
       .dimensions = 2,
       .parameters = {{"radius"}, {"angle"}},
       .doc = "The slice of a disc that spans `angle`, centred on +Y.",
       .example = "pie(1, 300deg).extrude(0.2)",
       .function = "sdPie",
       .evaluate = evaluator(sdPie),
       .bounds = discBounds,
       .cost = 26,
       .evenAlong = "x",
       .isExact = true},
  };
}

} // namespace sdfc::define
