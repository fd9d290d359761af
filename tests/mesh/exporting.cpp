#include "compiler/cpu/field.hpp"
#include "compiler/mesh/export/export.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/shell.hpp"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <minizip/unzip.h>
#include <pugixml.hpp>

#include <numeric>
#include <random>
#include <set>

namespace sdfc {
namespace {

using std::numbers::pi;

/// Not simplified.
TriangleMesh meshOf(const std::string& source, ExportOptions options) {
  options.tolerance = 0;
  TriangleMesh mesh = exportMesh(sceneOf(source), options).mesh;
  std::set<std::array<float, 3>> places;
  for (const glm::vec3 v : mesh.vertices) places.insert({v.x, v.y, v.z});
  CHECK(places.size() == mesh.vertices.size());
  CHECK(isClosedManifold(mesh));
  return mesh;
}

} // namespace

TEST_CASE("a default export keeps a bore round to 0.02 in a part 100 long, and knows its error") {
  const double radius = GENERATE(1.25, 5.0);
  const ExportedMesh exported = exportMesh(
      sceneOf(fmt::format("box(50, 12.5, 25) - cylinder({}, 20).translate(35, 0, 15)", radius)), {});
  double worst = 0;
  for (const glm::uvec3 triangle : exported.mesh.triangles) {
    const auto [a, b, c] = exported.mesh.cornersOf(triangle);
    const auto offBore = [&](Vec3 p) { return std::abs(std::hypot(p.x - 35, p.z - 15) - radius); };
    const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    if (std::abs(normal.y) < 0.5 && offBore(a) < 1)
      worst = std::max({worst, offBore(a), offBore((a + b) / 2.0F), offBore((a + b + c) / 3.0F)});
  }
  CHECK(2 * worst < 0.02);
  CHECK(exported.error == Approx(worst).epsilon(0.5));
}

TEST_CASE("a default export keeps a gap that is narrower than its first cell, and a coarse one warns of it") {
  const std::string turn = GENERATE("", ".rotate(0.1, 0.2, 0.3)");
  const Scene scene = sceneOf("(box(50, 1, 5) - box(0.1, 3, 3).translate(x=10.3))" + turn);
  const ExportedMesh exported = exportMesh(scene, {});
  CHECK(exported.warnings.empty());
  CHECK(2000 - volumeOf(exported.mesh) == Approx(0.2 * 2 * 6).epsilon(0.05));
  CHECK_THAT(exportMesh(scene, {.resolution = 128}).warnings.at(0).message,
             Catch::Contains("gaps about 0.2"));
}

TEST_CASE("`--bodies` makes a named object of each shape at the top level") {
  const ShellFolder folder;
  folder.write("a.sdf", "let lid = box(1).translate(y=2).paint(#f00)\nbox(1)\nlid");
  const ShellFolder::Outcome outcome = folder.run("sdfc mesh a.sdf -o a.3mf --bodies --resolution 16");
  CHECK(outcome.err.find("lid: size 2 x 2 x 2") != std::string::npos);
  const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen64((folder / "a.3mf").c_str()), unzClose);
  REQUIRE((unzLocateFile(archive.get(), "3D/3dmodel.model", 0) == UNZ_OK &&
           unzOpenCurrentFile(archive.get()) == UNZ_OK));
  std::string text(1 << 20, '\0');
  text.resize(unzReadCurrentFile(archive.get(), text.data(), text.size()));
  pugi::xml_document model;
  REQUIRE(model.load_string(text.c_str()));
  CHECK(model.select_nodes("/model/build/item").size() == 2);
  CHECK(model.select_nodes("//object[@name='lid']/mesh/triangles/triangle").size() == 12);
  CHECK(folder.run("sdfc mesh a.sdf -o a.stl --bodies").status == 2);
}

TEST_CASE("exports have the volume and the topology of their solids") {
  struct Case {
    std::string source;
    int resolution;
    double volume, tolerance;
    long euler;
  };
  const std::vector<Case> cases{
      {"(box(1, 0.6, 0.8) - cylinder(0.4, 2)).rotate(0.4, 0.7, 0.3)", 96, 3.84 - 1.2 * pi * 0.16, 0.0005, 0},
      {"box(1) | box(1).translate(2, 0, 0)", 32, 16, 0.0005, 2},
      {"box(1) - box(1).translate(1, 0, 0)", 16, 4, 0.001, 2},
      {"sphere(1).shell(0.2)", 48, 4 * pi / 3 * (1.331 - 0.729), 0.005, 4},
      {"torus(0.001, 0.0003)", 64, 2 * pi * pi * 9e-11, 0.005, 0},
      {"box(1, 1, 0.3).twist(3)", 64, 2.4, 0.005, 2},
      {"sphere(1).scale(1, 0.2, 1)", 64, 0.8 * pi / 3, 0.005, 2},
      {"field(p => 40 * (length(p) - 1), bounds=[[-2, -2, -2], [2, 2, 2]])", 48, 4 * pi / 3, 0.005, 2},
      {"box(0.2).repeat([1, 1, 0], count=3).rotate_y(1)", 64, 9 * 0.064, 0.005, 18},
      {"box(0.5 * time)", 8, 8, 0.002, 2},
  };
  for (const Case& c : cases) {
    INFO(c.source);
    const TriangleMesh mesh = meshOf(c.source, {.instant = {.time = 2}, .resolution = c.resolution});
    CHECK(volumeOf(mesh) == Approx(c.volume).epsilon(c.tolerance));
    CHECK(eulerNumber(mesh) == c.euler);
  }
}

TEST_CASE("an export keeps its corners and edges") {
  const std::string source = "box(1, 0.6, 0.8).rotate_z(30deg).rotate_x(0.2)";
  const Scene scene = sceneOf(source);
  FieldEvaluator evaluator(scene, {});
  const TriangleMesh mesh = meshOf(source, {.cell = 0.1});
  CHECK(mesh.box().high.x == Approx(std::cos(pi / 6) + 0.3).margin(0.002));
  int chamfers = 0;
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    chamfers += std::abs(evaluator.field((a + b + c) / 3.0F)) > 0.002 ? 1 : 0;
  }
  CHECK(chamfers <= 8);
}

TEST_CASE("a field too rough for the lattice still gives a closed manifold") {
  for (const std::string formula :
       {"noise(9 * p)", "random(floor(23 * p)) - 0.5", "sin(40 * p.x * p.y), slope=0.1", "sqrt(p.x) - 0.5"}) {
    INFO(formula);
    CHECK(volumeOf(meshOf("field(p => " + formula + ", bounds=[[-1, -1, -1], [1, 1, 1]])",
                          {.resolution = 20})) > 0.5);
  }
}

TEST_CASE("dropping far shapes and batching points change no volume") {
  for (const std::string kind : {"quadratic", "chamfer", "exp", "root", "stairs"}) {
    INFO(kind);
    const std::string shape =
        "let balls = [sphere(0.12).translate(random(i, 1), random(i, 2), random(i, 3)) for i in range(60)]\n"
        "let s = ssub(smin(balls, k=0.05, kind=\"" +
        kind + "\").offset(0.02), balls[0].scale(1.2), k=0.1).rotate_y(0.2)\n";
    const ExportOptions options{.cell = 0.04, .bounds = Box{Vec3(0.1), Vec3(0.9)}, .colors = false};
    // Inside a morph, every shape is evaluated, one point at a time.
    const TriangleMesh quick = meshOf(shape + "s", options),
                       plain = meshOf(shape + "morph(s, s, 0)", options);
    CHECK(volumeOf(quick) == Approx(volumeOf(plain)).epsilon(1e-4));
  }
}

TEST_CASE("unrolling repeats changes neither shape nor paint") {
  for (const std::string shape :
       {"repeat(c => box(0.3, 0.1 + 0.2 * random(c), 0.1).rotate_y(c.x).paint(hsv(random(c, 1), 1, 1)), "
        "[0.4, 0, 0.5])",
        "repeat_radial(i => capsule([0, 0, 0], [1.5, i / 9, 0], 0.15).paint(hsv(i / 7, 1, 1)), 7)",
        "repeat(c => rect(0.3, 0.06).translate(0.2, 0).repeat_radial(3 + c.y), [0.9, 0.7], count=[2, "
        "3]).extrude(0.2 + time)",
        "smin(sphere(0.2).repeat([0.5, 0.5, 0], count=4), if time > 1 then box(1) else plane(), k=0.2)"}) {
    INFO(shape);
    const ExportOptions options{.cell = 0.05, .bounds = Box{Vec3(-0.6), Vec3(0.6)}};
    const TriangleMesh quick = meshOf(shape, options),
                       plain = meshOf("let s = " + shape + "\nmorph(s, s, 0)", options);
    CHECK(volumeOf(quick) == Approx(volumeOf(plain)).epsilon(0.002));
    const auto meanColor = [](const TriangleMesh& mesh) {
      return std::accumulate(mesh.colors.begin(), mesh.colors.end(), glm::vec3(0)) /
             float(mesh.colors.size());
    };
    CHECK(glm::distance(meanColor(quick), meanColor(plain)) < 0.01);
  }
}

TEST_CASE("bounds close an endless scene, and its cut faces keep its paint") {
  const TriangleMesh mesh =
      meshOf("plane().paint([0, 1, 0])", {.resolution = 16, .bounds = Box{{-1, -2, -1}, {1, 5, 2}}});
  CHECK(volumeOf(mesh) == Approx(12).epsilon(0.002));
  CHECK(std::ranges::count(mesh.colors, glm::vec3(0, 1, 0)) == std::ssize(mesh.vertices));
}

TEST_CASE("assimp reads each format back, with its colours and its up axis") {
  const ShellFolder folder;
  for (const std::string name : {"a.stl", "a.obj", "a.ply", "a.glb", "a.3mf"}) {
    INFO(name);
    REQUIRE(
        folder
            .run("sdfc mesh -e 'box(1, 2, 3).translate(0, 10, 0).paint(#ff8000)' --resolution 12 -o " + name)
            .status == 0);
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(folder / name, 0);
    REQUIRE(scene);
    const aiMesh& read = *scene->mMeshes[0];
    TriangleMesh mesh;
    for (const aiVector3D& v : std::span(read.mVertices, read.mNumVertices))
      mesh.vertices.emplace_back(v.x, v.y, v.z);
    for (const aiFace& f : std::span(read.mFaces, read.mNumFaces))
      mesh.triangles.emplace_back(f.mIndices[0], f.mIndices[1], f.mIndices[2]);
    CHECK(volumeOf(mesh) == Approx(48).epsilon(0.002));
    CHECK(mesh.box().high[name == "a.stl" || name == "a.3mf" ? 2 : 1] == Approx(12).margin(0.01));
    if (name == "a.stl" || name == "a.3mf") continue;
    REQUIRE(read.HasVertexColors(0));
    CHECK(read.mColors[0][0].g == Approx(name == "a.glb" ? 0.2159 : 0.502).margin(0.002));
  }
}

TEST_CASE("a 3MF is in millimetres, and gives each corner its colour") {
  const ShellFolder folder;
  REQUIRE(folder
              .run("sdfc mesh -e 'box(1).paint(#ff8000) | box(1).paint(#00f).translate(3, 0, 0)' "
                   "--resolution 12 -o a.3mf")
              .status == 0);
  const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen((folder / "a.3mf").c_str()), unzClose);
  REQUIRE(unzLocateFile(archive.get(), "3D/3dmodel.model", 1) == UNZ_OK);
  REQUIRE(unzOpenCurrentFile(archive.get()) == UNZ_OK);
  std::string text(1 << 20, '\0');
  text.resize(std::max(unzReadCurrentFile(archive.get(), text.data(), text.size()), 0));
  CHECK(unzCloseCurrentFile(archive.get()) == UNZ_OK);
  pugi::xml_document model;
  REQUIRE(model.load_string(text.c_str()));
  CHECK(std::string(model.child("model").attribute("unit").value()) == "millimeter");
  const auto colors = model.select_nodes("//m:color/@color"), xs = model.select_nodes("//vertex/@x"),
             triangles = model.select_nodes("//triangle");
  CHECK(triangles.size() >= 24);
  for (const pugi::xpath_node triangle : triangles)
    for (const auto& [vertex, color] : {std::pair{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}})
      CHECK(std::string(colors[triangle.node().attribute(color).as_uint()].attribute().value()) ==
            (xs[triangle.node().attribute(vertex).as_uint()].attribute().as_double() < 1.5 ? "#FF8000FF"
                                                                                           : "#0000FFFF"));
}

TEST_CASE("export followed by bake gives the same shape to a voxel") {
  const ShellFolder folder;
  folder.write("a.sdf", "smin(box(0.7, 0.3, 0.4), torus(0.6, 0.15).rotate_x(1), k=0.2).translate(3, 1, 0) - "
                        "cylinder(0.2, 9).translate(3, 0, 0)");
  std::mt19937 random(3);
  std::uniform_real_distribution<double> within(-0.8, 0.8);
  std::ostringstream points;
  for (int i = 0; i < 4000; ++i)
    points << 3 + within(random) << ' ' << 1 + within(random) << ' ' << within(random) << '\n';
  folder.write("points", points.str());
  std::istringstream before(folder.run("sdfc eval a.sdf <points").out);
  std::istringstream after(
      folder
          .run(
              R"(sdfc mesh a.sdf -o a.stl --resolution 48 && sdfc eval -e 'mesh("a.stl", resolution=48)' <points)")
          .out);
  const double voxel = 1.5 / 48;
  int near = 0, wrong = 0;
  for (double was = 0, is = 0; before >> was && after >> is;) {
    near += std::abs(was) < voxel ? 1 : 0;
    wrong += is * was <= 0 && std::max(std::abs(is), std::abs(was)) > voxel ? 1 : 0;
  }
  CHECK(near > 200);
  CHECK(wrong == 0);
}

TEST_CASE("an export that cannot be made says why, and leaves the file alone") {
  const ShellFolder folder;
  folder.write("a.stl", "old");
  for (const auto& [arguments, status, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"'plane()' -o a.stl", 1, "--bounds"},
           {"'union([])' -o a.stl", 1, "no surface"},
           {"'sphere(1)' -o a.stl --bounds 5,5,5,6,6,6", 1, "no surface"},
           {"'sphere(1)' -o a.stl --cell 1e-9", 1, "limit of 1,024 cells"},
           {"'sphere(1)' -o a.stl --resolution 5000", 2, "1024"},
           {"'sphere(1)' -o a.stl --bounds 1,1,1,-1,-1,-1", 2, "low corner"},
           {"'sphere(1)' -o a.fbx", 2, ".glb"}}) {
    const auto outcome = folder.run("sdfc mesh -e " + arguments);
    INFO(arguments << ": " << outcome.err);
    CHECK(outcome.status == status);
    CHECK(outcome.err.find(cause) != std::string::npos);
  }
  CHECK(folder.read("a.stl") == "old");
  CHECK(folder.run("sdfc mesh -e 'plane()' --bounds -1,-1,-1,1,1,1 --resolution 8 -o a.stl").status == 0);
}

} // namespace sdfc
