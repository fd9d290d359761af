#include "compiler/mesh/format.hpp"
#include "compiler/mesh/volume/storage.hpp"
#include "compiler/sdfc.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <random>

namespace sdfc {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::vector<Vec3> pointsWithin(double reach, int count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> within(-reach, reach);
  std::vector<Vec3> points(count);
  for (Vec3& point : points) point = {within(random), within(random), within(random)};
  return points;
}

TriangleMesh spoiledTorus(std::string_view flaw) {
  TriangleMesh mesh = torusMesh(), spoiled{mesh.vertices};
  std::mt19937 random(2);
  for (glm::uvec3 t : mesh.triangles) {
    if (flaw == "holes" && glm::distance(glm::abs(mesh.vertices[t.x]), {0.5F, 0.3F, 0.5F}) < 0.1F) continue;
    if (flaw == "inside out" || (flaw == "flipped faces" && random() % 2 == 0)) std::swap(t.x, t.y);
    if (flaw == "double-sided") spoiled.triangles.emplace_back(t.z, t.y, t.x);
    for (int i = 0; i < 3 && (flaw == "unwelded" || flaw == "cracks"); ++i) {
      spoiled.vertices.push_back(mesh.vertices[t[i]] *
                                 (flaw == "cracks" ? 1 - 1e-6F * float(random() % 1000) : 1));
      t[i] = static_cast<unsigned>(spoiled.vertices.size() - 1);
    }
    spoiled.triangles.push_back(t);
  }
  return spoiled;
}

} // namespace

TEST_CASE("a baked torus has the torus's distance, whatever is wrong with its triangles") {
  for (const std::string flaw :
       {"none", "holes", "inside out", "flipped faces", "double-sided", "unwelded", "cracks"}) {
    const Volume volume = bake(spoiledTorus(flaw), 48);
    std::vector<VolumeTexture> textures;
    for (const Primitive& primitive : {inTextures(volume, "m", textures), inTables(volume, "m")}) {
      double nearError = 0, overstated = 0, steepest = 0, understated = 1;
      int outOfBounds = 0;
      for (const double reach : {1.1, 4.0})
        for (const Vec3 p : pointsWithin(reach, 10'000)) {
          const double truth = torusDistance(p), field = primitive.evaluate(p, {});
          if (std::abs(truth) < volume.voxel())
            nearError = std::max(nearError, std::abs(field - truth));
          else
            understated = std::min(understated, field / truth);
          if (reach > 2 && truth > 0.5) overstated = std::max(overstated, field - truth);
          const Vec3 step = 1e-4 * glm::normalize(glm::sin(1e3 * p));
          steepest = std::max(steepest, std::abs(primitive.evaluate(p + step, {}) - field) / 1e-4);
          outOfBounds += primitive.bounds({}, std::max(field, 0.0) + 1e-9).distanceTo(p) > 0 ? 1 : 0;
        }
      INFO(flaw << ", slope " << primitive.slope);
      CHECK(nearError < (flaw == "holes" ? 0.8 : 0.25) * volume.voxel());
      CHECK(understated > (flaw == "holes" ? 0.4 : 0.65));
      CHECK(overstated < 0.5 * volume.voxel());
      CHECK(steepest <= primitive.slope);
      CHECK(primitive.slope < 2.2);
      CHECK(outOfBounds == 0);
    }
  }
}

TEST_CASE("an inward shell is a cavity only where it is enclosed") {
  TriangleMesh mesh;
  addCube(mesh, {-0.5, 0, 0}, 0.5);
  addCube(mesh, {-0.5, 0, 0}, 0.2F, true);
  addCube(mesh, {0.2, 0, 0}, 0.25, true);
  addCube(mesh, {0.7, 0, 0}, 0.3F);
  const Volume volume = bake(mesh, 64);
  CHECK(volume.at({-0.5, 0, 0}) > 0.1);
  for (const double x : {-0.85, -0.15, 0.2, 0.7}) CHECK(volume.at({x, 0, 0}) < -0.05);
}

TEST_CASE("a large hole is capped without a jump in the field") {
  TriangleMesh cup;
  addCube(cup, {0, 0, 0}, 1);
  cup.triangles.resize(10);
  const Volume volume = bake(cup, 32);
  CHECK(volume.at({0, 0, 0}) < -0.7);
  CHECK(volume.at({0, 0, 1.5}) > 0.4);
  CHECK(volume.slope < 2.2);
}

TEST_CASE("each format gives the model, in its place") {
  const ShellFolder folder;
  TriangleMesh cube;
  addCube(cube, {10, 20, 30}, 2);
  for (const std::string name : {"a.stl", "a.OBJ", "a.ply", "a.glb"})
    folder.write(name, encodeMesh(cube, meshFormatOf(name).value_or(MeshFormat::Obj)));
  std::string corners, solid = "solid cube\n";
  for (const glm::vec3 v : cube.vertices) corners += fmt::format("{} {} {}\r\n", v.x, v.y, v.z);
  for (const glm::uvec3 triangle : cube.triangles) {
    solid += "facet normal 0 0 0\nouter loop\n";
    for (const glm::vec3 v : cube.cornersOf(triangle))
      solid += fmt::format("vertex {} {} {}\n", v.x, -v.z, v.y);
    solid += "endloop\nendfacet\n";
  }
  folder.write("text.stl", solid + "endsolid cube\n");
  folder.write("text.ply",
               "ply\r\nformat ascii 1.0\r\nelement vertex 8\r\nproperty float x\r\nproperty float "
               "y\r\nproperty float z\r\n"
               "element face 6\r\nproperty list uchar int vertex_indices\r\nend_header\r\n" +
                   corners +
                   "4 0 4 6 2\r\n4 1 3 7 5\r\n4 0 1 5 4\r\n4 2 6 7 3\r\n4 0 2 3 1\r\n4 4 5 7 6\r\n");
  std::string quads = "\xef\xbb\xbf";
  for (const glm::vec3 v : cube.vertices) quads += fmt::format("v\t{} {} {}\r\n", v.x, v.y, v.z);
  folder.write("модель 1.obj", quads + "mtllib gone.mtl\r\nusemtl x\r\nf 1 5 7 3\r\nf 2 4 8 6\r\nf 1 2 6 "
                                       "5\r\nf 3 7 8 4\r\nf 1 3 4 2\r\nf 5 6 8 7");
  const std::string glb = folder.read("a.glb");
  const std::size_t binary = glb.find(std::string("BIN\0", 4));
  std::string json = glb.substr(20, binary - 24);
  folder.write("parts.gltf", json.insert(json.find("\"byteLength\""), R"("uri":"parts.bin",)"));
  folder.write("parts.bin", glb.substr(binary + 4));

  for (const std::string name :
       {"a.stl", "a.OBJ", "a.ply", "a.glb", "text.stl", "text.ply", "модель 1.obj", "parts.gltf"}) {
    const auto fieldAt = [&](std::string_view point, std::string_view fit) {
      const auto outcome =
          folder.run(fmt::format("echo {} | sdfc eval -e 'mesh(\"{}\", resolution=16{})'", point, name, fit));
      INFO(name << ": " << outcome.err);
      REQUIRE(outcome.status == 0);
      return std::stod(outcome.out);
    };
    CHECK(fieldAt("10 21.8 30", "") == Approx(-0.2).margin(0.03));
    CHECK(fieldAt("0 0 3.2", ", fit=3") == Approx(0.2).margin(0.03));
  }
  folder.run("sdfc -e 'mesh(\"parts.gltf\", resolution=8)' --dump scene -o out --depfile out.d");
  CHECK(has(folder.read("out.d"), "parts.bin"));
}

TEST_CASE("a bad mesh file gets a located error that names the cause") {
  const ShellFolder folder;
  const auto errorFor = [&](const std::string& arguments) {
    const Result result = compile({folder / "scene.sdf", "\nmesh(" + arguments + ")"}, {.dump = Dump::Scene});
    REQUIRE_FALSE(result.ok);
    CHECK(result.diagnostics.back().line == 2);
    return result.diagnostics.back().message;
  };
  const auto errorOfFile = [&](const std::string& name, std::string_view bytes) {
    INFO(name << " of " << bytes.size() << " bytes");
    folder.write(name, bytes);
    return errorFor('"' + name + '"');
  };
  CHECK(has(errorFor("\"gone.obj\""), "No such file"));
  CHECK(has(errorFor("\"gone.obj\", resolution=513"), "from 8 to 512"));
  CHECK(has(errorOfFile("a.png", "x"), "not a mesh's"));
  CHECK(has(errorOfFile("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n"), "no faces"));
  CHECK(has(errorOfFile("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2"), "cut short"));
  CHECK(has(errorOfFile("a.obj", "v 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3\n"), "decimal commas"));
  CHECK(has(errorOfFile("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n"), "damaged"));
  CHECK(has(errorOfFile("a.obj", "v 0 0 0\nv inf 0 0\nv 0 1 0\nf 1 2 3\n"), "finite"));
  for (const std::string name : {"a.stl", "a.obj", "a.ply", "a.glb", "a.gltf", "a.off", "a.3mf"}) {
    CHECK(has(errorOfFile(name, ""), "empty"));
    CHECK(has(errorOfFile(name, "<html><body>This page has moved.</body></html>\n"), "cannot read"));
  }
  TriangleMesh cube;
  addCube(cube, {0, 0, 0}, 1);
  for (const std::string name : {"a.stl", "a.ply", "a.glb", "a.3mf"}) {
    const std::string whole = encodeMesh(cube, meshFormatOf(name).value_or(MeshFormat::Obj));
    for (std::size_t size = 1; size < whole.size(); size += 13)
      CHECK(has(errorOfFile(name, whole.substr(0, size)), "cannot read"));
  }
}

TEST_CASE("meshes share the shader's tables, and say when that lowers their resolution") {
  const ShellFolder folder;
  folder.write("a.obj", encodeMesh(torusMesh(), MeshFormat::Obj));
  folder.write("b.obj", folder.read("a.obj"));
  const auto warnings = [&](const std::string& scene) {
    return folder.run("sdfc --dump scene -e '" + scene + "'").err;
  };
  CHECK_THAT(warnings(R"([mesh("a.obj", resolution=48).translate(i, 0, 0) for i in range(20)])"),
             Catch::Matchers::Equals(""));
  CHECK(has(warnings(R"(mesh("a.obj", resolution=300))"), "not 300, to fit in 32 KiB"));
  CHECK(has(warnings(R"(mesh("a.obj", resolution=99) | mesh("b.obj", resolution=99))"), "to fit in 16 KiB"));
  folder.write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  CHECK(has(warnings(R"(mesh("sheet.obj"))"), "encloses nothing"));
}

TEST_CASE("bakes are cached by content, and a damaged entry is baked anew") {
  const ShellFolder folder;
  folder.write("a.obj", encodeMesh(torusMesh(), MeshFormat::Obj));
  const std::string eval = R"(echo 0.9 0.1 0 | sdfc eval -e 'mesh("a.obj", resolution=24)';)",
                    entries = "stat -c '%i %s' .cache/*";
  const std::string fresh = folder.run(eval).out, entry = folder.run(entries).out,
                    bytes = folder.run("cat .cache/*").out;
  REQUIRE(std::ranges::count(entry, '\n') == 1);
  CHECK(folder.run("touch a.obj;" + eval + entries).out == fresh + entry);
  for (const std::string damage :
       {"truncate -s 100", "truncate -s -256", "sed -i 's/[a-z]/!/g'", "truncate -s 0"})
    CHECK((folder.run(fmt::format("{} .cache/*; {} cat .cache/*", damage, eval)).out == fresh + bytes));
  CHECK(folder.run("export SDFC_CACHE=a.obj/cache;" + eval).out == fresh);
  folder.write("a.obj", encodeMesh(spoiledTorus("holes"), MeshFormat::Obj));
  CHECK(std::ranges::count(folder.run(eval + entries).out, '\n') == 3);
}

} // namespace sdfc
