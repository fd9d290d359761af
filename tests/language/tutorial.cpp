#include "compiler/glsl/validate.hpp"
#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("each of the manual's scenes compiles to a valid shader with no warning") {
  const std::string page = sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/tutorial.md") +
                           sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/language.md") +
                           sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/light.md") +
 sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/material.md") + sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/flat.md");
  const std::string opening = "```sdf\n";
  int count = 0;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at), ++count) {
    at += opening.size();
    const std::string scene = page.substr(at, page.find("```", at) - at);
    const sdfc::Result result = sdfc::compile({SDFC_SOURCE_DIR "/examples/material/scene.sdf", scene});
    CAPTURE(scene);
    for (const sdfc::Diagnostic& diagnostic : result.diagnostics) if (!diagnostic.message.starts_with("Shadertoy takes no uploads")) FAIL(diagnostic.text);
    CHECK_THAT(sdfc::shadertoyFaults(result.output), Catch::Matchers::Equals(""));
  }
  CHECK(count >= 7);
}
