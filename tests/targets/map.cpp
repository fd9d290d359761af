#include "compiler/sdfc.hpp"
#include "runtime/host/render.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("two scenes with their own prefixes share one shader with the user's own code") {
  const auto functionsOf = [](const std::string& scene, const std::string& prefix) {
    const sdfc::Result result =
        sdfc::compile({"scene.sdf", scene}, {.target = sdfc::Target::Map, .prefix = prefix});
    REQUIRE(result.ok);
    return result.output;
  };
  const std::string shader =
      functionsOf("param size = 1 in [0, 2]\nsphere(size).translate(time, 0, 0).paint(material(color=[0.25, "
                  "0, 0], roughness=0.75))",
                  "a_") +
      functionsOf("param size = 2 in [0, 2]\nsphere(size) | box(0.5).translate(9, 0, 0)", "b_") + R"(
    const float size = 8.0;
    float sdSphere(vec3 p) { return length(p) - size; }
    float map(vec3 p) { return sdSphere(p); }
    void mainImage(out vec4 c, vec2 xy) {
      vec3 p = vec3(5, 0, 0);
      a_Surface s = a_surface(p, vec3(1, 0, 0));
      c = vec4(a_map(p), b_map(p), map(p), s.color.r + 10.0 * s.roughness);
    })";
  sdfview::useHeadlessContext();
  CHECK(renderFloats(sdfview::Shader(shader), {.width = 1, .height = 1, .time = 2}).at(0, 0) ==
        std::array{2.0F, 3.0F, -3.0F, 7.75F});
}
