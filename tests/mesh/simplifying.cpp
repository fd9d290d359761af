// Exports as the command makes them: simplified, and with a cell that keeps thin parts.
#include "compiler/cpu/field.hpp"
#include "compiler/mesh/export/clashes.hpp"
#include "compiler/mesh/export/export.hpp"
#include "tests/mesh/oracles.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/shell.hpp"

#include <random>

namespace sdfc {
namespace {

using std::numbers::pi;

ExportedMesh soundExport(const std::string& source, const ExportOptions& options) {
  ExportedMesh exported = exportMesh(sceneOf(source), options);
  CHECK(isClosedManifold(exported.mesh));
  CHECK(crossingPairs(exported.mesh) == 0);
  return exported;
}

double farthestFrom(const TriangleMesh& mesh, const auto& distance) {
  double farthest = 0;
  forPointsOn(mesh, [&](glm::uvec3 triangle, glm::vec3 shares) {
    farthest = std::max(farthest, std::abs(distance(mixedAt(mesh.vertices, triangle, shares))));
  });
  return farthest;
}

} // namespace

TEST_CASE("flat faces take few triangles, and keep their corners") {
  const TriangleMesh cube = soundExport("box(1)", {}).mesh;
  CHECK(cube.triangles.size() <= 100);
  CHECK(volumeOf(cube) == Approx(8).epsilon(1e-4));
  CHECK(farthestFrom(cube, [](Vec3 p) { return maxOf(glm::abs(p)) - 1; }) < 1e-4);

  const std::string source = "(box(1, 0.6, 0.8) - cylinder(0.4, 2)).rotate(0.4, 0.7, 0.3)";
  const ExportedMesh bored = soundExport(source, {});
  CHECK(bored.mesh.triangles.size() <= 5000);
  CHECK(eulerNumber(bored.mesh) == 0);
  CHECK(volumeOf(bored.mesh) == Approx(3.84 - 1.2 * pi * 0.16).epsilon(0.0005));
  CHECK(bored.warnings.empty());
}

TEST_CASE("a curved surface stays within the tolerance, and keeps its volume") {
  std::size_t before = SIZE_MAX;
  for (const double tolerance : {0.003, 0.012, 0.05}) {
    INFO(tolerance);
    const TriangleMesh mesh = soundExport("torus(0.7, 0.3)", {.resolution = 64, .tolerance = tolerance}).mesh;
    CHECK(farthestFrom(mesh, torusDistance) < tolerance);
    CHECK(volumeOf(mesh) == Approx(2 * pi * pi * 0.7 * 0.09).epsilon(tolerance));
    CHECK(mesh.triangles.size() < before / 2);
    before = mesh.triangles.size();
  }
}

TEST_CASE("simplifying keeps the paint") {
  const TriangleMesh mesh =
      soundExport("box(1).paint(p => [step(0.3, length(p.xy)), 0.5 + 0.4 * sin(3 * p.z), 0])",
                  {.resolution = 40})
          .mesh;
  double worst = 0;
  forPointsOn(mesh, [&](glm::uvec3 triangle, glm::vec3 shares) {
    const Vec3 p = mixedAt(mesh.vertices, triangle, shares), color = mixedAt(mesh.colors, triangle, shares);
    worst = std::max(worst, std::abs(color.g - 0.5 - 0.4 * std::sin(3 * p.z)));
    if (const double beyond = std::hypot(p.x, p.y) - 0.3; std::abs(beyond) > 0.1)
      worst = std::max(worst, std::abs(color.r - (beyond > 0 ? 1 : 0)));
  });
  CHECK(worst < 0.05);
  CHECK(mesh.triangles.size() < 3000);
}

TEST_CASE("no triangles cross, however rough the field or loose the tolerance") {
  for (const std::string source :
       {"sphere(1) & field(p => (abs(dot(sin(7 * p), cos(7 * p.yzx))) - 0.3) / 12)",
        "sphere(1) & field(p => noise(9 * p))", "box(1) & field(p => random(floor(23 * p)) - 0.5, slope=1)",
        "sphere(1).shell(0.08)", "box(1, 0.03, 1).twist(9).rotate_x(1)"})
    for (const double tolerance : {0.0, 0.2}) {
      INFO(source << " to " << tolerance);
      CHECK(volumeOf(soundExport(source, {.resolution = 24, .tolerance = tolerance}).mesh) > 0);
    }
}

TEST_CASE("the search for clashes finds every crossing of loose triangles") {
  std::mt19937 random(4);
  std::uniform_real_distribution<float> within(0, 1);
  const auto point = [&] { return glm::vec3{within(random), within(random), within(random)}; };
  TriangleMesh soup;
  for (unsigned t = 0; t < 400; ++t) {
    const glm::vec3 place = 5.0F * point();
    for (int corner = 0; corner < 3; ++corner) soup.vertices.push_back(place + point());
    soup.triangles.push_back(3 * t + glm::uvec3(0, 1, 2));
  }
  std::vector<std::uint32_t> expected;
  for (std::uint32_t t = 0; t < soup.triangles.size(); ++t)
    if (std::ranges::any_of(soup.triangles, [&](glm::uvec3 other) {
          const auto a = soup.cornersOf(soup.triangles[t]), b = soup.cornersOf(other);
          return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
            return pierces(a.at(i), a.at((i + 1) % 3), b) || pierces(b.at(i), b.at((i + 1) % 3), a);
          });
        }))
      expected.push_back(t);
  CHECK(expected.size() > 20);
  CHECK(clashingTriangles(soup.vertices, soup.triangles) == expected);
}

TEST_CASE("the default cell keeps thin parts, and a given one warns of their loss") {
  struct Case {
    std::string source;
    double volume;
    long euler;
  };
  for (const Case& c : std::vector<Case>{{"cylinder(5, 0.5) - cylinder(4.95, 1)", pi * (25 - 4.95 * 4.95), 0},
                                         {"box(0.1) | cylinder(0.004, 1).rotate_z(0.3)",
                                          0.008 + pi * 1.6e-5 * (2 - 0.2 / std::cos(0.3)), 2},
                                         {"box(1, 0.003, 0.05).rotate(0.2, 0.3, 0.4)", 0.0012, 2}}) {
    INFO(c.source);
    const ExportedMesh whole = soundExport(c.source, {});
    CHECK(volumeOf(whole.mesh) == Approx(c.volume).epsilon(0.02));
    CHECK(eulerNumber(whole.mesh) == c.euler);
    CHECK(whole.warnings.empty());
    const ExportedMesh coarse = soundExport(c.source, {.resolution = 128});
    REQUIRE(coarse.warnings.size() == 1);
    CHECK_THAT(coarse.warnings[0].help, Catch::Matchers::Contains("--cell"));
  }
  for (const std::string sharp :
       {"cone(0.3, 1).rotate_z(0.4)", "sphere(1) & sphere(1).translate(1.7, 0.2, 0)",
        "box(1) - box(1).translate(1, 0, 0)"}) {
    INFO(sharp);
    CHECK(soundExport(sharp, {.resolution = 40}).warnings.empty());
  }
}

TEST_CASE("a shape that is switched off does not make the scene endless") {
  for (const std::string floor :
       {"if on then plane(offset=-2) else union([])", "if time > 1 then plane() else sphere(0.5)",
        "(if on then box(1).repeat([3, 0, 0]) else sphere(0.5)).rotate_y(1)",
        "morph(sphere(0.5), plane(), time)"}) {
    INFO(floor);
    const TriangleMesh mesh = soundExport("param on = false\nsphere(1)\n" + floor, {.resolution = 24}).mesh;
    CHECK(volumeOf(mesh) == Approx(4 * pi / 3).epsilon(0.01));
  }
}

TEST_CASE("the bracket exports as its comment says, and names its table otherwise") {
  const ShellFolder folder;
  const std::string bracket = "sdfc mesh '" SDFC_SOURCE_DIR "/examples/bracket.sdf' -o a.stl --cell 1";
  CHECK_THAT(folder.run(bracket + " -D table=0").err, Catch::Matchers::Contains("size 60 x 40 x 44"));
  CHECK_THAT(folder.run(bracket).err,
             Catch::Matchers::Contains("endless") && Catch::Matchers::Contains("[plane()"));
}

TEST_CASE("the command sums up its mesh, and finds a bad output before it works") {
  const ShellFolder folder;
  const std::string block = "sdfc mesh -e 'box(1, 2, 3)' --resolution 12 -o a.stl";
  CHECK_THAT(folder.run(block).err, Catch::Matchers::Contains("size 2 x 4 x 6, volume 4") &&
                                        Catch::Matchers::Contains(" 12 triangles"));
  CHECK(folder.run(block + " --tolerance 0 && stat -c %s a.stl").out ==
        std::to_string(84 + 50 * 4 * (32 + 48 + 96)) + "\n");
  CHECK(folder.run(block + " --diagnostics json").err == "[]\n");
  CHECK(folder.run(block + " --tolerance -1").status == 2);
  // The scene's own fault would be met first otherwise.
  CHECK_THAT(folder.run("sdfc mesh -e 'plane()' -o missing/m.stl").err,
             Catch::Matchers::Contains("cannot write `missing/m.stl`"));
  CHECK_THAT(folder.run("sdfc mesh -e 'mesh(\"a.stl\", resolution=8)' -o a.stl").err,
             Catch::Matchers::Contains("own files"));
}

} // namespace sdfc
