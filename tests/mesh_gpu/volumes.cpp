#include "compiler/cpu/field.hpp"
#include "compiler/mesh/format.hpp"
#include "compiler/pipeline.hpp"
#include "runtime/host/context.hpp"
#include "runtime/host/render.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {

TEST_CASE("a shader reads a baked mesh as the CPU does, from tables and from textures") {
  const ShellFolder folder;
  folder.write("ring.obj", encodeMesh(torusMesh(), MeshFormat::Obj));
  const Input input{folder / "scene.sdf", R"(mesh("ring.obj", resolution=32))"};
  constexpr int side = 48;
  sdfview::useHeadlessContext();
  for (const bool textured : {false, true}) {
    const Options options{.target = Target::Map, .meshTextures = textured};
    const Result result = compile(input, options);
    REQUIRE(result.ok);
    REQUIRE(result.textures.size() == (textured ? 2 : 0));
    sdfview::Shader shader(
        result.output +
        "void mainImage(out vec4 c, vec2 at) {\n"
        "  vec3 p = vec3(at.x / 16.0 - 1.5, fract(at.x * at.y * 0.3125) * 1.5 - 0.75, at.y / 16.0 - 1.5);\n"
        "  c = vec4(p, sdMesh_ring(p));\n}");
    for (const Texture& texture : result.textures)
      shader.addTexture(texture.uniform, texture.size, texture.channels, texture.texels);
    const auto image = sdfview::renderFloats(shader, {.width = side, .height = side});

    double worst = 0, lowest = 0;
    withScene(input, options, [&](Compilation& job) {
      FieldEvaluator evaluator(job.scene, {});
      for (const auto& pixel : image.pixels) {
        worst = std::max(worst, std::abs(evaluator.field({pixel[0], pixel[1], pixel[2]}) - pixel[3]));
        lowest = std::min<double>(lowest, pixel[3]);
      }
    });
    CHECK(worst < 1e-5);
    CHECK(lowest < -0.2);
  }
}

TEST_CASE("sdfview shows a mesh at full resolution, or as Shadertoy gets it") {
  const ShellFolder folder;
  folder.write("ring.obj", encodeMesh(torusMesh(), MeshFormat::Obj));
  const std::string camera = "camera(position=[0, 2, 3], target=[0, 0, 0])\n";
  folder.write("baked.sdf", camera + R"(mesh("ring.obj", resolution=100))");
  folder.write("exact.sdf", camera + "torus(0.7, 0.3)");
  for (const std::string flag : {"", "--packed-meshes"}) {
    const auto outcome = folder.run(
        "sdfview baked.sdf --compare exact.sdf --view silhouette --size 160x120 --tolerance 0.5 " + flag);
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == 0);
    CHECK((outcome.err.find("not 100") == std::string::npos) == flag.empty());
  }
}

} // namespace sdfc
