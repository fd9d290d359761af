#include "compiler/glsl/validate.hpp"
#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("each of the manual's scenes compiles to a valid shader with no warning") {
  std::string page;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SDFC_SOURCE_DIR "/docs"))
    if (entry.path().extension() == ".md") page += sdfc::contentsOf(entry.path());
  const std::string opening = "```sdf\n";
  int count = 0;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at), ++count) {
    at += opening.size();
    const std::string scene = page.substr(at, page.find("```", at) - at);
    const sdfc::Result result = sdfc::compile({SDFC_SOURCE_DIR "/examples/material/scene.sdf", scene});
    CAPTURE(scene);
    for (const sdfc::Diagnostic& diagnostic : result.diagnostics)
      if (!diagnostic.message.starts_with("Shadertoy takes no uploads")) FAIL(diagnostic.text);
    CHECK_THAT(sdfc::shadertoyFaults(result.output), Catch::Matchers::Equals(""));
  }
  CHECK(count >= 7);
}
