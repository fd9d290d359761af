#include "compiler/sdfc.hpp"
#include "runtime/host/render.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/pictures.hpp"

#include <set>

using namespace sdfview;

TEST_CASE("the browser draws a shader upright, and refuses what WebGL 2 refuses") {
  const auto drawn =
      browser::draw({"void mainImage(out vec4 c, vec2 p) { c = vec4(p.y > 1.0, iTime, p.x < 1.0, 0); }",
                     "void mainImage(out vec4 c, vec2 p) { c = unpackUnorm4x8(0u); }"},
                    {.width = 2, .height = 2, .time = 0.2})
          .shaders;
  CHECK(drawn[0].image.pixels == std::vector<Rgb>{{255, 51, 255}, {255, 51, 0}, {0, 51, 255}, {0, 51, 0}});
  CHECK(drawn[1].error.find("unpackUnorm4x8") != std::string::npos);
}

TEST_CASE("every example draws in WebGL 2 as it does in sdfview") {
  std::vector<std::string> names, shaders;
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".sdf") continue;
    // Drivers differ in their derivatives, and so in which pixels they give more rays.
    const sdfc::Result result = sdfc::compile({.path = entry.path()}, {.antialias = 1});
    names.push_back(entry.path().stem());
    CAPTURE(names.back());
    REQUIRE(result.ok);
    shaders.push_back(result.output);
  }
  REQUIRE(!shaders.empty());

  const Inputs inputs{.width = 160, .height = 90, .time = 1.3};
  const auto drawn = browser::draw(shaders, inputs).shaders;
  const std::filesystem::path kept = SDFC_BINARY_DIR "/browser-pictures";
  std::filesystem::create_directories(kept);
  useHeadlessContext();
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    CAPTURE(names[i], kept, drawn[i].error);
    REQUIRE(drawn[i].error.empty());
    const Image ours = render(Shader(shaders[i]), inputs);
    writePng(kept / (names[i] + "-chromium.png"), drawn[i].image);
    writePng(kept / (names[i] + "-sdfview.png"), ours);
    CHECK(std::set<Rgb>(ours.pixels.begin(), ours.pixels.end()).size() > 200);
    CHECK(differingShare(ours, drawn[i].image) < 0.01);
  }
}

TEST_CASE("edges are smooth in WebGL 2 too") {
  const sdfc::Input scene{"s.sdf", "torus(1, 0.2).rotate(1, 0, 0.3) | box(0.4)"};
  std::vector<std::string> shaders;
  for (const int antialias : {0, 1, 4})
    shaders.push_back(sdfc::compile(scene, {.antialias = antialias}).output);
  const auto drawn = browser::draw(shaders, {.width = 161, .height = 91}).shaders;
  CHECK(rmsError(drawn[0].image, drawn[2].image) < 0.55 * rmsError(drawn[1].image, drawn[2].image));
}
