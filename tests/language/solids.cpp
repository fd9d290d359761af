// Lofts, sweeps, offsets, hulls, tapers, chamfers and `align`, against volumes and points worked out by hand.
#include "compiler/mesh/export/export.hpp"
#include "tests/language/helpers.hpp"
#include "tests/primitives/oracle.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {
namespace {

using std::numbers::pi, std::numbers::sqrt2, std::numbers::sqrt3;

double solidVolume(const std::string& source, const Instant& instant = {}) {
  const TriangleMesh mesh =
      exportMesh(sceneOf(source), {.instant = instant, .resolution = 80, .colors = false, .tolerance = 0})
          .mesh;
  double volume = 0;
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    volume += glm::dot(Vec3(a), glm::cross(Vec3(b), Vec3(c))) / 6;
  }
  return volume;
}

void checkVolumes(const std::vector<std::pair<std::string, double>>& cases, double share = 0.002) {
  for (const auto& [source, volume] : cases) {
    CAPTURE(source);
    CHECK(solidVolume(source) == Approx(volume).epsilon(share));
    CHECK(dumped({"test.sdf", source}).diagnostics.empty());
  }
}

/// Of a solid 2 long with straight sides, from its sections at the ends and the middle.
double prismatoid(double back, double middle, double front) { return (back + 4 * middle + front) / 3; }

} // namespace

TEST_CASE("a loft has straight sides, and keeps thin walls") {
  checkVolumes({{"loft(rect(2, 0.2), rect(0.5, 0.05), 1)", 1.4},
                {"loft(rect(2, 0.2), rect(2, 0.2).rotate(90deg), 1)", prismatoid(1.6, 4 * 1.1 * 1.1, 1.6)},
                {"loft(circle(1), circle(0.2).translate(2, 1), 1)", pi * prismatoid(1, 0.36, 0.04)},
                {"loft(rect(1), circle(0.5), 1)", prismatoid(4, 1 + 4 * 0.25 + pi / 16, pi / 4)},
                {"loft(ngon(3, 1), ngon(3, 1).rotate(60deg), 1)", prismatoid(1, 1.5, 1) * 3 * sqrt3 / 4},
                {"loft(ellipse(1, 0.2), ellipse(0.2, 1), 1)", pi * prismatoid(0.2, 0.36, 0.2)},
                {"loft(star(5, 1, 0.5), star(5, 1, 0.5).scale(0.4), 1)",
                 2.5 * std::sin(pi / 5) * prismatoid(1, 0.49, 0.16)},
                {"loft(pie(1, 90deg), pie(0.4, 90deg), 1)", pi / 4 * prismatoid(1, 0.49, 0.16)},
                {"loft(circle(1).shell(0.08), circle(0.3).shell(0.08), 1)", 2 * pi * 0.08 * 1.3},
                {"loft((rect(1) - rect(0.9)).translate(x=1), rect(0.3) - rect(0.2), 1)",
                 4 * prismatoid(0.19, 0.12, 0.05)}},
               0.004);
  const std::string live = "loft(rect(1 + time, 0.2).rotate(time * pi / 2), rect(2, 0.2), 1)";
  CHECK(solidVolume(live, {.time = 1}) == Approx(prismatoid(1.6, 4.84, 1.6)).epsilon(0.002));
  const Scene painted = sceneOf("loft(rect(1).paint([1, 0, 0]), circle(1).paint([0, 0, 1]), 1)");
  CHECK(Vec3(FieldEvaluator(painted, {}).material({1, 0, 0.5}, {1, 0, 0})[0]) == Vec3(0.25, 0, 0.75));
}

TEST_CASE("a closed sweep meets itself") {
  const Scene scene =
      sceneOf("let knot = [[sin(t) + 2 * sin(2 * t), -sin(3 * t), cos(t) - 2 * cos(2 * t)] "
              "for t in [tau * (i % 60) / 60 for i in range(61)]]\nrect(0.25, 0.04).sweep(knot)");
  FieldEvaluator cpu(scene, {});
  const Vec3 start(0, 0, -1), way = glm::normalize(Vec3(5, -3, 0));
  oracle::Dice dice;
  for (int i = 0; i < 300; ++i) {
    const Vec3 p = start + glm::cross(dice.point(0.2, 3), way);
    CHECK(cpu.field(p + 0.01 * way) == Approx(cpu.field(p - 0.01 * way)).margin(0.01));
  }
}

TEST_CASE("a sweep scales and turns its profile along the route, and a taper along Y") {
  const std::string route = ".sweep([[0, 0, 0], [0, 0, 0.5], [0, 0, 2]], ";
  checkVolumes({{"circle(0.5)" + route + "scale=t => 2 - 2 * t)", 2 * pi / 3},
                {"rect(0.5, 0.2)" + route + "twist=t => 2 * t)", 0.8},
                {"box(1).taper(-0.5)", prismatoid(9, 4, 1)},
                {"cylinder(0.5, 1).taper(-2)", pi * 1.5 * 1.5 * 1.5 / 3}},
               0.004);
  const std::string bar = "rect(0.5, 0.1)" + route + "twist=t => t * pi / 2)";
  CHECK(fieldAt(bar, {0.3, 0.3, 1}) < 0);
  CHECK(fieldAt(bar, {0.3, -0.3, 1}) > 0);
  CHECK(fieldAt("cylinder(1, 0.5).taper(-1)", {0, 1, 0}) >= 0.5);
}

TEST_CASE("shrinking and growing rounds corners, and the reverse fills them") {
  const double corner = (1 - pi / 4) * 0.09;
  const std::string opened = ".offset(-0.3).offset(0.3)", closed = ".offset(0.3).offset(-0.3)";
  const std::string ell = "(rect(1, 0.5) | rect(0.5, 1).translate(0.5, 0.5))", solid = ".extrude(0.5)";
  checkVolumes(
      {{"polygon([[-1, -1], [1, -1], [1, 1], [-1, 1]])" + opened + solid, 4 - 4 * corner},
       {"rect(1)" + opened + solid, 4 - 4 * corner},
       {ell + opened + solid, 3 - 5 * corner},
       {ell + closed + solid, 3 + corner},
       {ell + solid + closed, 3 + corner},
       {"box(0.5).scale(2).translate(x=1)" + opened, 1.4 * 1.4 * (1.4 + 1.8) + 4.2 * pi * 0.09 + pi * 0.036},
       {"(circle(1) | circle(0.25).translate(x=2))" + opened + solid, pi},
       {"box(1)" + closed, 8}},
      0.001);
  const std::string live = "param r = 0.3 in [0, 2]\nbox(1).offset(-r).offset(r)";
  CHECK(dumped({"test.sdf", live}).params.at(0).live);
  CHECK(fieldAt(live, {1, 1, 0}) == Approx(0.3 * (sqrt2 - 1)));
  CHECK(fieldAt(live, Vec3(0), {.params = {{0, Vec4(1.5)}}}) > 1);
  for (const std::string& cancels : {"(box(1) | sphere(1.2))" + opened, "star(5, 2 + sin(time), 1)" + closed})
    CHECK(has(dumped({"test.sdf", cancels}).diagnostics.at(0).message, "only undoes"));
}

TEST_CASE("a hull is within 1/500 of its size") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hull(sphere(1), sphere(0.3).translate(2, time, 0))",
       "capsule([0, 0, 0], [2, 0, 0], 1, end_radius=0.3)"},
      {"hull(circle(0.5).translate(x=-1), circle(0.5).translate(x=1))", "segment([-1, 0], [1, 0], 0.5)"},
      {"hull(circle(0.4).repeat([2.2, 1.2], count=2))", "rect(1.5, 1, round=0.4)"},
      {"hull(star(5, 1.5, 0.4))", "ngon(5, 1.5)"},
      {"hull(sphere(0.3).repeat([2.4, 0, 1], count=[2, 1, 2]))", "box(1.5, 0.3, 0.8, round=0.3)"},
      {"hull(box_frame([1.5, 1, 0.5], 0.1).rotate(1, 2, 3))", "box(1.5, 1, 0.5).rotate(1, 2, 3)"},
      {"hull(cylinder(1.5, 1) - cylinder(1, 2))", "cylinder(1.5, 1)"},
      {"hull(cylinder(1.5, 0.1).translate(y=-1), sphere(0).translate(y=1.1))",
       "polygon([[0, -1.1], [1.5, -1.1], [1.5, -0.9], [0, 1.1]]).revolve()"},
      {"hull(torus(1.2, 0.3))", "cylinder(1.5, 0.3, round=0.3)"}};
  for (const auto& [made, same] : cases) {
    const Scene first = sceneOf(made), second = sceneOf(same);
    FieldEvaluator a(first, {}), b(second, {});
    oracle::Dice dice;
    double gap = 0;
    for (int i = 0; i < 3000; ++i)
      if (const Vec3 p = dice.point(2, first.isFlat ? 2 : 3); b.field(p) > -0.2)
        gap = std::max(gap, std::abs(a.field(p) - b.field(p)));
    CAPTURE(made);
    CHECK(gap < 3.0 / 500);
  }
  CHECK(has(errorOf("hull(box(1), box(1).translate(x=time))").message, "known while compiling"));
  CHECK(has(errorOf("hull(plane())").message, "endless"));
}

TEST_CASE("a chamfer takes its width off each face") {
  const auto ring = [](double radius) { return 2 * pi * (radius - 0.2 / 3) * 0.02; };
  checkVolumes({{"box(1, chamfer=0.2)", 8 - 12 * 0.04 + 8 * 0.75 * 0.008},
                {"rect(1, chamfer=0.2).extrude(0.5)", 4 - 4 * 0.02},
                {"ngon(6, 1, chamfer=0.2).extrude(0.5)", 1.5 * sqrt3 - 6 * 0.02 * sqrt3 / 2},
                {"cylinder(1, 0.5, chamfer=0.2)", pi - 2 * ring(1)},
                {"cone(1, 0.5, top=1, chamfer=0.2)", pi - 2 * ring(1)},
                {"circle(1).extrude(0.5, chamfer=0.2)", pi - 2 * ring(1)}},
               0.001);
  struct Edge {
    std::string shape;
    /// The middle of an edge, and a point of a face beside it, straight away from the edge.
    Vec3 middle, onFace;
  };
  const double g = std::numbers::phi;
  for (const auto& [shape, middle, onFace] : std::vector<Edge>{
           {"box_frame(1, 0.4, #)", {0, 0.6, 1}, {0, 1, 1}},
           {"cone(1, 1, #)", {1, -1, 0}, {0, 1, 0}},
           {"pyramid(1, 1, #)", {1, -1, 0}, {0, -1, 0}},
           {"pyramid(1, 1, #)", {0.5, 0, 0.5}, {0.6, -0.2, 0}},
           {"prism(4, 1, 1, #)", {0, 0, 1}, {1, 0, 0}},
           {"prism(4, 1, 1, #)", {0.5, 1, 0.5}, {0, 1, 0}},
           {"tetrahedron(1, #)", {0, -1.0 / 3, -sqrt2 / 3}, {0, 1, 0}},
           {"octahedron(1, #)", {0.5, 0.5, 0}, {0, 0, 1}},
           {"dodecahedron(1, #)", {0, 0, g / sqrt3}, Vec3(1, 0, g) * 0.794654472291766 / std::hypot(1, g)},
           {"icosahedron(1, #)",
            {0, 0, g / std::hypot(1, g)},
            Vec3(0, 1, g * g) * 0.794654472291766 / std::hypot(1, g * g)}}) {
    const std::string source = std::string(shape).replace(shape.find('#'), 1, "chamfer=0.1");
    const Vec3 way = glm::normalize(onFace - middle);
    CAPTURE(source);
    CHECK(fieldAt(source, middle + 0.097 * way) > 1e-4);
    CHECK(fieldAt(source, middle + 0.103 * way) == Approx(0).margin(1e-6));
  }
  CHECK(has(errorOf("box(1, round=0.1, chamfer=0.1)").message, "not both"));
}

TEST_CASE("`align` moves the solid's own side to the origin") {
  CHECK(fieldAt("tetrahedron(3).align(y=-1)", Vec3(0)) == Approx(0).margin(1e-3));
  CHECK(fieldAt("sphere(1).translate(5, 6, 7).rotate(1, 2, 3).align(x=0, y=1, z=-1)", {0, -1, 1}) ==
        Approx(-1).margin(1e-3));
  CHECK(fieldAt("(sphere(1) - box(1).translate(y=1.5)).rotate_z(180deg).align(y=-1)", Vec3(0)) ==
        Approx(0).margin(1e-3));
  CHECK(fieldAt("rect(1, 2).align(x=1, y=-1)", {-1, 2, 0}) == Approx(-1));
  const std::string live = "param h = 1 in [1, 4]\nbox(1, h, 1).translate(y=h).align(y=1)";
  CHECK(dumped({"test.sdf", live}).params.at(0).live);
  CHECK(fieldAt(live, {0, 0.5, 0}, {.params = {{0, Vec4(3)}}}) == Approx(0.5));
  CHECK(has(errorOf("plane().align(x=1)").message, "endless"));
}

} // namespace sdfc
