// Bakes of models that are made of several bodies, or of thin ones.
#include "compiler/mesh/format.hpp"
#include "compiler/mesh/volume/volume.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#include <random>

namespace sdfc {
namespace {

void addBox(TriangleMesh& mesh, glm::vec3 low, glm::vec3 high, const glm::mat3& turn = glm::mat3(1)) {
  addCube(mesh, glm::vec3(0.5), 0.5);
  for (glm::vec3& vertex : std::span(mesh.vertices).last(8)) vertex = turn * glm::mix(low, high, vertex);
}

/// The cube from -1 to 1, as blocks that touch.
TriangleMesh blocks(Int3 counts, std::string_view flaw) {
  TriangleMesh mesh;
  const Lattice all{counts};
  for (std::size_t i = 0; i < all.count(); ++i) {
    const Int3 at = all.pointAt(i);
    if (flaw == "hollow" && at == Int3(1)) continue;
    const glm::vec3 size = 2.0F / glm::vec3(counts), low = glm::vec3(at) * size - 1.0F;
    TriangleMesh block;
    addBox(block, low,
           glm::vec3(at + 1) * size - 1.0F +
               (flaw == "overlapping" ? 0.2F * glm::vec3(glm::lessThan(at + 1, counts))
                                      : glm::vec3(flaw == "cracked" ? -3e-4F : 0)));
    if (flaw == "other diagonals" && i % 2 == 1)
      for (std::size_t t = 0; t < 12; t += 2) {
        const glm::uvec4 q(block.triangles[t], block.triangles[t + 1].z);
        block.triangles[t] = {q.y, q.z, q.w};
        block.triangles[t + 1] = {q.y, q.w, q.x};
      }
    for (int t = 0; t < 12; ++t) {
      glm::uvec3 triangle = block.triangles[t] + static_cast<unsigned>(mesh.vertices.size());
      if (flaw == "single walls" && t / 2 % 2 == 0 && at[t / 4] > 0) continue;
      if (flaw == "inside out" || (flaw == "one mirrored" && i == 1)) std::swap(triangle.x, triangle.y);
      mesh.triangles.push_back(triangle);
      if (flaw == "double-sided") mesh.triangles.emplace_back(triangle.z, triangle.y, triangle.x);
    }
    mesh.vertices.insert(mesh.vertices.end(), block.vertices.begin(), block.vertices.end());
  }
  return mesh;
}

/// The most that the field falls short of the cube's depth, as a share of it, at points that include the
/// seams.
double worstShortfall(const Volume& volume) {
  const Lattice points{Int3(11)};
  double worst = 0;
  for (std::size_t i = 0; i < points.count(); ++i) {
    const Vec3 p = Vec3(points.pointAt(i) - 5) / 6.0;
    worst = std::max(worst, 1 + volume.at(p) / (1 - maxOf(glm::abs(p))));
  }
  return worst;
}

} // namespace

TEST_CASE("bodies that touch are one solid, with no seam inside") {
  for (const Int3 counts : {Int3(2), Int3(1, 6, 1), Int3(3)})
    for (const std::string flaw : {"none", "other diagonals", "single walls", "inside out", "one mirrored",
                                   "double-sided", "overlapping", "cracked"}) {
      INFO(counts.x << " x " << counts.y << ", " << flaw);
      const Volume volume = bake(blocks(counts, flaw), 24);
      CHECK(worstShortfall(volume) < 0.4);
      CHECK(volume.at({0.5, 1.2, 0}) == Approx(0.2).margin(0.05));
      CHECK(volume.slope < 2.2);
      CHECK_FALSE(volume.isThickened);
    }
}

TEST_CASE("a gap among touching bodies stays empty, and loose floors fill no less") {
  const Volume hollow = bake(blocks(Int3(3), "hollow"), 24);
  CHECK(hollow.at({0, 0, 0}) > 0.2);
  CHECK(hollow.at({0.66, 0.33, 0}) < -0.2);

  TriangleMesh house = blocks(Int3(1), "none");
  for (const float y : {-0.6F, -0.3F, 0.0F, 0.3F, 0.6F}) {
    const auto first = static_cast<unsigned>(house.vertices.size());
    house.vertices.insert(house.vertices.end(), {{-1, y, -1}, {-1, y, 1}, {1, y, 1}, {1, y, -1}});
    house.triangles.insert(house.triangles.end(), {first + glm::uvec3(0, 1, 2), first + glm::uvec3(0, 2, 3)});
  }
  CHECK(worstShortfall(bake(house, 24)) < 0.4);

  TriangleMesh steps;
  addBox(steps, {-1, -1, -1}, {1, 0, 1});
  addBox(steps, {-1, 0, -1}, {0.3, 1, 0.3});
  const Volume stepped = bake(steps, 24);
  CHECK(stepped.at({-0.4, 0, -0.4}) < -0.4);
  CHECK(stepped.at({0.7, 0.1, 0.7}) == Approx(0.1).margin(0.02));
}

TEST_CASE("parts thinner than a voxel are kept whole, and under two voxels thick") {
  std::mt19937 random(5);
  std::uniform_real_distribution<float> within(-1, 1);
  for (int trial = 0; trial < 6; ++trial) {
    const float angle = 0.125F * static_cast<float>(trial - trial % 2),
                width = trial % 2 == 0 ? 0.004F : 0.2F;
    const glm::mat3 turn(1, 0, 0, 0, std::cos(angle), std::sin(angle), 0, -std::sin(angle), std::cos(angle));
    TriangleMesh sword;
    addBox(sword, {-1, -0.4, -0.4}, {-0.5, 0.4, 0.4});
    addBox(sword, {-0.6, 0.021, 0.03F - width}, {1, 0.029, 0.03F + width}, turn);
    const Volume volume = bake(sword, 32);
    INFO("trial " << trial);
    CHECK(volume.isThickened);
    CHECK(volume.slope < 2.2);
    double highest = -1, lowestBeside = 1;
    for (int i = 0; i < 500; ++i) {
      const glm::vec3 p{0.24F + 0.75F * within(random), 0.025F, 0.03F + width * within(random)};
      highest = std::max(highest, volume.at(turn * p));
      if (p.x > -0.3)
        lowestBeside = std::min(lowestBeside, volume.at(turn * (p + glm::vec3(0, volume.voxel(), 0))));
    }
    CHECK(highest < 0);
    CHECK(lowestBeside > 0);
    CHECK(volume.at({-0.75, 0.4, 0}) == Approx(0).margin(0.002));
  }
}

TEST_CASE("thickening is told of, also from the cache, and only where it happens") {
  const ShellFolder folder;
  TriangleMesh plate;
  addBox(plate, {-1, -0.001, -1}, {1, 0.001, 1}, {0.8F, 0.6F, 0, -0.6F, 0.8F, 0, 0, 0, 1});
  folder.write("plate.obj", encodeMesh(plate, MeshFormat::Obj));
  folder.write("torus.obj", encodeMesh(torusMesh(), MeshFormat::Obj));
  const std::string eval =
      "printf '0.08 0.06 0\\n0 0 1.02\\n' | sdfc eval -e 'mesh(\"plate.obj\", resolution=16)'";
  const ShellFolder::Outcome first = folder.run(eval), second = folder.run(eval);
  CHECK(std::ranges::count(first.out, '-') == 2);
  CHECK_THAT(first.err, Catch::Matchers::Contains("too thin for resolution 16"));
  CHECK(second.out + second.err == first.out + first.err);
  CHECK(folder.run("sdfc eval -e 'mesh(\"torus.obj\", resolution=16)'").err.empty());
}

} // namespace sdfc
