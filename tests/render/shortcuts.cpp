// Each shortcut that spares a ray some of the field, on scenes that take it and on ones that nearly do.

#include "tests/render/oracles.hpp"

using namespace sdfc;

namespace {

void checkLikePlain(const std::string& source) {
  CAPTURE(source);
  checkMap(source, {}, 1e-3);
  for (const View view : {View::Shaded, View::Normals})
    checkSameShapes(pictureOf(source, {.view = view}), pictureOf(source, {.optimize = false, .view = view}));
}

} // namespace

TEST_CASE("the nearest copy decides alone only where copies mirror each other") {
  const std::string even =
      "smin(box(0.3, 0.1, 0.1), sphere(0.15).translate(0.3, 0.1, 0), k=0.1).translate(1, 0, 0)";
  const std::string lopsided = "box(0.4, 0.1, 0.05).rotate_y(0.9).translate(1, 0, 0)";
  CHECK(plannedOf(even + ".repeat_radial(14)").says("the nearest copy"));
  CHECK(!plannedOf(lopsided + ".repeat_radial(14)").says("the nearest copy"));
  for (const std::string& copy : {even, lopsided})
    for (const char* repeat :
         {".repeat_radial(14)", ".repeat([0, 0, 0.45], count=[1, 1, 5]).translate(-1, 0, 0)"}) {
      checkLikePlain(copy + repeat + "\nplane(offset=-0.3)");
      checkAgainstTinySteps(copy + repeat, Vec3(0), 1.2, {-0.2, -1, -0.4});
    }
}

TEST_CASE("balls, pipes and cones round the shapes keep every hit and every penumbra") {
  const std::string wheel =
      "(torus(0.8, 0.15) | cylinder(0.8, 0.05) | capsule([0, -0.2, 0], [0, 0.2, 0], 0.1)) - "
      "box(0.1, 1, 0.1).translate(0.4, 0, 0).repeat_radial(5)";
  const std::string rock = "sphere(0.8).displace(p => 0.1 * noise(3 * p))";
  // The suns lie along an axis, nearly along one, and low.
  for (const std::string light :
       {"sun(direction=[0, 1, 0], softness=0.3)", "sun(direction=[0.1, 1, 0.3], softness=0.2)",
        "sun(direction=[1, 0.2, 0], softness=0.1)", "lamp(position=[1, 2, 1], softness=0.4)"})
    for (const auto& [shape, bound] :
         {std::pair{"(" + wheel + ")", "a pipe"},
          {"(" + wheel + ").rotate_x(90deg).translate(0.3 * sin(time), 0, 0)", "a pipe"},
          {rock + ".translate(0, 0.3 * sin(time), 0)", "a ball"}}) {
      const std::string source = fmt::format(
          "{}\nplane(offset=-1.2)\ncamera(position=[2, 3, 5], target=[0, -0.6, 0])\n{}", shape, light);
      CAPTURE(source);
      REQUIRE(plannedOf(source).says(bound));
      checkSameShapes(pictureOf(source, {}), pictureOf(source, {.optimize = false}));
    }
}

TEST_CASE("slim copies of all sizes stay whole inside their pipes") {
  const std::string source = "repeat(cell => cone(0.3, 0.5).scale(0.5 + random(cell)).translate(0.4 * "
                             "random(cell, 1), 0.5, 0), [1.5, 0, 1.5], "
                             "count=[8, 1, 8])\nplane()\nsun(direction=[1, 1, 0.2], "
                             "softness=0.15)\ncamera(position=[2, 3, 7], target=[0, 0, 1])";
  REQUIRE_THAT(shaderOf(source, {}), Catch::Contains("throughPipe"));
  checkLikePlain(source);
  checkAgainstTinySteps(source, {0, 0.5, 0}, 2, {-0.3, -1, -0.5});
}

TEST_CASE("a walk through a grid's cells meets every copy") {
  const std::string tree = "(cone(0.2 + 0.1 * random(c), 0.4).translate(0, 0.5, 0).paint([0.1, random(c, 1), "
                           "0.1]) | cylinder(0.04, 0.3))";
  const std::string endless =
      "repeat(c => " + tree +
      ".translate(0.4 * random(c, 2), 0.5 * fbm(0.3 * c), 0), [0.8, 0, 0.8]).translate(0, 0, time)";
  const std::string block =
      "repeat(c => " + tree + ", [0.7, 1.2, 0.7], count=[5, 2, 4]).translate(0.3, 0.1, 0)";
  for (const std::string& grid : {endless, block}) {
    const std::string source = grid + "\nplane(offset=-0.4)\ncamera(position=[3, 4, 6], target=[0, 0, 0])";
    REQUIRE(plannedOf(source).says("cell by cell"));
    checkLikePlain(source);
  }
  checkAgainstTinySteps(block, Vec3(0), 1.8, {-0.3, -1, -0.35});
}

TEST_CASE("a sweep's legs are marched one by one only where its field is not needed") {
  const std::string spiral = "star(5, 0.15, 0.08).sweep([[0.6 * cos(i * tau / 9), i / 22 - 0.9, 0.6 * sin(i "
                             "* tau / 9)] for i in range(40)])";
  const auto isWhole = [](const std::string& source) {
    return plannedOf(source).any([](const PlanNode& node) { return node.shape->is(ops::sweep); });
  };
  CHECK_FALSE(isWhole(spiral + ".paint(#f00) - box(0.1)"));
  CHECK(isWhole(spiral + ".offset(0.02)"));
  CHECK(isWhole("box(0.6) - " + spiral));
  CHECK(isWhole(spiral + ".paint(material(transmission=1))"));
  for (const std::string& source : {spiral, spiral + ".offset(0.02)"})
    checkAgainstTinySteps(source, Vec3(0), 1.1, {-0.3, -0.5, -1});
}

TEST_CASE("a displacement read in levels of detail keeps its surface") {
  for (const std::string source : {"sphere(0.9).displace(p => 0.25 * fbm(1.5 * p, octaves=5))",
                                   "plane().displace(p => 1.2 * fbm(0.3 * p.xz, octaves=5))"}) {
    REQUIRE(plannedOf(source).says("levels of detail"));
    checkLikePlain(source + "\ncamera(position=[1, 3, 3], target=[0, 0, 0])");
    checkAgainstTinySteps(source, Vec3(0), 1.4, {-0.3, -1, -0.5});
  }
}

TEST_CASE("long steps over a relief leave no bands in a wide penumbra, and no halo on its face") {
  for (const std::string source :
       {"sphere(1).displace(p => 0.15 * sin(6 * p.x) * sin(6 * p.y)).translate(0, 1.2, 0)\nplane()\n"
        "sun(direction=[1, 1, 0], softness=0.3)\ncamera(position=[-1.5, 3, 3], target=[-1.5, 0, 0.5])",
        "plane().displace(p => 1.2 * fbm(0.3 * p.xz, octaves=3))\nsun(direction=[1, 0.5, 0], softness=0.4)\n"
        "camera(position=[1, 3, 6], target=[0, 0, 0])",
        "light(sphere(0.5).displace(p => 0.15 * noise(5 * p)), 5 * #fa4)\ncamera(position=[0, 0, 2], "
        "target=[0, 0, 0])"}) {
    CAPTURE(source);
    CHECK(differingShare(pictureOf(source, {.antialias = 1}, 160, 90),
                         pictureOf(source, {.optimize = false, .antialias = 1}, 160, 90)) < 0.001);
  }
}

TEST_CASE("neither a rare steep part nor the usual slope of noise leaves a hole") {
  const std::string spiked =
                        "sphere(0.8).displace(p => 0.4 * exp(-60 * dot(p.xz, p.xz)) + 0.03 * noise(3 * p))",
                    rough = "sphere(0.8).displace(p => 0.15 * noise(4 * p))";
  REQUIRE(plannedOf(rough).says("usually"));
  for (const Vec3 ray : {Vec3(0, -0.1, -1), Vec3(-0.3, -1, -0.2)})
    for (const std::string& source : {spiked, rough}) checkAgainstTinySteps(source, Vec3(0), 1.3, ray);
}

TEST_CASE("a polygon that mirrors itself keeps its field, and so does one that nearly does") {
  for (const char* corner : {"[0.9, 0.3]", "[0.9, 0.31]"})
    checkMap(
        fmt::format("polygon([[-1, -0.8], [0, -0.2], [0.9, -0.3], {}, [0, 0.2], [-1, 0.8]]).extrude(0.5)",
                    corner),
        {}, 1e-5);
}

TEST_CASE("a ray tests the parts of a blend only if it crosses the blend") {
  const std::string source =
      "[smin([sphere(0.08 + 0.1 * random(i, j)).translate(0.5 * cos(1.3 * i) + 0.2 * cos(j), 0.03 * j, "
      "0.5 * sin(1.3 * i) + 0.2 * sin(j)) for j in range(28 + i)], k=0.05) for i in range(5)]\n"
      "box(0.9, 0.02, 0.9).translate(0, -0.15, 0)";
  const Planned planned = plannedOf(source);
  REQUIRE(planned.plan.bits > 40);
  const std::vector<RayTest>& tests = planned.plan.rayTests.value();
  CHECK(tests.size() <= 6);
  CHECK(std::ranges::any_of(tests, [](const RayTest& test) { return !test.bit && test.setsBits(); }));
  checkLikePlain(source);
}

TEST_CASE("sharp ridges of noise keep their crests") {
  checkAgainstTinySteps("plane(offset=-0.5).displace(p => 1.2 * (1 - abs(noise(p.xz)))^6)", Vec3(0), 1.4,
                        {-0.3, -1, -0.5});
}

TEST_CASE("a morph reads all the copies of a repeat that could be nearest") {
  for (const char* copy :
       {"sphere(0.01 + 0.02 * random(c))", "box(0.02).rotate_y(c.x).scale(1, 1 + random(c), 1)"})
    for (const char* count : {"11", "inf"}) {
      const std::string source =
          fmt::format("morph(repeat(c => {}, [0.1, 0, 0.1], count={}), sphere(1), 0.6)", copy, count);
      checkMap(source, {}, 1e-3);
    }
}

TEST_CASE("a sweep of many short legs has no specks") {
  const std::string ring =
      "rect(0.15, round=0.1).sweep([[cos(tau * i / 300), 0, sin(tau * i / 300)] for i in range(290)])";
  const std::string source = ring + "\ncamera(position=[1, 1.5, 2.5], target=[0, 0, 0])";
  CHECK(differingShare(pictureOf(source, {}, 200, 112), pictureOf(source, {.optimize = false}, 200, 112)) <
        0.002);
}

TEST_CASE("map keeps the proven slope where rays take the usual one, in every target") {
  for (const char* source : {"sphere(0.8).displace(p => 0.4 * noise(7 * p))",
                             "plane().displace(p => 0.7 * fbm(3 * p.xz, octaves=4))"}) {
    REQUIRE(plannedOf(source).says("usually"));
    for (const Target target : {Target::Shadertoy, Target::Map}) checkMap(source, {.target = target}, 1e-3);
  }
}
