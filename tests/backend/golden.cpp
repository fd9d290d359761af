#include "compiler/sdfc.hpp"
#include "compiler/source/write_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/shell.hpp"

using namespace sdfc;

TEST_CASE("each golden scene gives the shader beside it", "[golden]") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/tests/golden")) {
    if (entry.path().extension() != ".sdf") continue;
    ++count;
    const std::string expected = std::filesystem::path(entry).replace_extension(".glsl");
    const Result result = compile({entry.path()});
    REQUIRE(result.ok);
    if (std::getenv("SDFC_UPDATE_GOLDEN")) writeFile(expected, result.output);
    if (contentsOf(expected) == result.output) continue;
    const ShellFolder folder;
    folder.write("expected", contentsOf(expected));
    folder.write("actual", result.output);
    std::fputs(folder.run("diff -u expected actual").out.c_str(), stdout);
    FAIL_CHECK(expected << " differs as shown above; `./dev golden` accepts the change");
  }
  CHECK(count >= 4);
}

TEST_CASE("a one-line scene gives a shader with only the functions that it uses") {
  const std::string shader = compile({"s.sdf", "smin(sphere(0.4), box(0.3), k=0.3)"}).output;
  CHECK(shader.find("float sdBox(") != std::string::npos);
  for (const char* unused : {"sdTorus", "sdRoundBox", "noise", "sminExp"})
    CHECK(shader.find(unused) == std::string::npos);
}

TEST_CASE("the same scene gives the same ASCII bytes, wherever it lies") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::string source = SceneMaker(seed).scene();
    const Result first = compile({"a.sdf", source});
    CAPTURE(source);
    REQUIRE(first.ok);
    CHECK((compile({"other/é.sdf", source}).output == first.output));
    CHECK(std::ranges::all_of(first.output, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  }
}
