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

TEST_CASE("the object target gives a ray's first hit, and the far side of that solid") {
  const sdfc::Result result =
      sdfc::compile({"scene.sdf", "sphere(1).paint(material(roughness=0.75)) | box(1).translate(z=-5)"},
                    {.target = sdfc::Target::Object, .prefix = "o_"});
  REQUIRE(result.ok);
  sdfview::useHeadlessContext();
  const sdfview::Shader shader(result.output + R"(
    void mainImage(out vec4 c, vec2 xy) {
      vec3 from = vec3(0.6, 0, 4), way = vec3(0, 0, -1);
      o_Contact hit = o_meet(from, way, xy.x < 1.0 ? 20.0 : 3.0, 1e-4, 0.0);
      c = vec4(hit.t, hit.normal.x, hit.roughness, o_farSide(from, way, 20.0, 1e-4, 0.0));
    })");
  const sdfview::FloatImage drawn = renderFloats(shader, {.width = 2, .height = 1});
  const std::array wanted{3.2, 0.6, 0.75, 4.8};
  for (std::size_t i = 0; i < wanted.size(); ++i) CHECK(drawn.at(0, 0)[i] == Approx(wanted[i]).margin(0.01));
  CHECK(drawn.at(1, 0)[0] == -1);
}
