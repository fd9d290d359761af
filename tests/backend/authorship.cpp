// What of the user's program shows in the shader, and how the rest of it reads.

#include "compiler/glsl/tokens.hpp"
#include "compiler/glsl/validate.hpp"
#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/shell.hpp"

#include <sstream>

using namespace sdfc;
using Catch::Contains;

namespace {

std::string validShaderOf(const std::string& source) {
  const Result result = compile({"s.sdf", source});
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  CHECK_THAT(shadertoyFaults(result.output), Catch::Equals(""));
  return result.output;
}

int occurrences(const std::string& text, std::string_view part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::vector<std::string> sampleShaders() {
  std::vector<std::string> shaders;
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/examples"))
    if (entry.path().extension() == ".sdf" && contentsOf(entry.path()).find("mesh(") == std::string::npos)
      shaders.push_back(compile({entry.path()}).output);
  REQUIRE(shaders.size() > 10);
  for (unsigned seed = 0; seed < 30; ++seed)
    shaders.push_back(compile({"s.sdf", SceneMaker(seed).functionScene()}).output);
  return shaders;
}

} // namespace

TEST_CASE("a fn that makes a shape is one function, called wherever it was used") {
  const std::string shader = validShaderOf(R"(
    pad(0.8) | pad(0.5).rotate_y(40deg).translate(1.45, 0, 0)
    // A lily pad with a notch.
    fn pad(r) = (circle(r) - pie(2 * r, 25deg)).extrude(0.02).paint(#2f7d4a))");
  CHECK_THAT(shader, Contains("// A lily pad with a notch.\nfloat pad(vec3 p, float r"));
  CHECK(occurrences(shader, "2.0 * r, radians(25.0))") == 1);
  CHECK_THAT(shader, Contains("pad(p, 0.8") && Contains("radians(-40.0)), 0.5"));
  CHECK_THAT(shader, Contains("vec3(0.0284, 0.2051, 0.0685)") && Contains("#2f7d4a"));
}

TEST_CASE("functions call each other, and keep their lets") {
  const std::string shader = validShaderOf(R"(
    fn ease(x) = x * x * (3 - 2 * x)
    fn post(height) = {
      // It is thinner at the top.
      let girth = 0.1 * ease(height)
      capsule([0, 0, 0], [0, height, 0], 2 * girth, end_radius=girth)
    }
    fn gate(width, height) = post(height).translate(x=width) | post(0.9 * height).translate(x=-width)
    gate(1, 0.8) | gate(0.5, ease(0.7 + 0.1 * sin(time))).translate(z=1))");
  CHECK_THAT(shader, Contains("float ease(float x)") && Contains("float post(vec3 p, float height) {"));
  CHECK_THAT(shader, Contains("  // It is thinner at the top.\n  float girth = 0.1 * ease(height);"));
  CHECK_THAT(shader, Contains("float gate(vec3 p, float width, float height)") && Contains("0.9 * height)"));
  CHECK_THAT(shader, !Contains("post2") && !Contains("gate2") && !Contains("ease2"));
}

TEST_CASE("an argument that decides a function's structure makes a copy, which keeps the others") {
  const std::string shader = validShaderOf(R"(
    fn stack(n, r) = smin([sphere(r).translate(y=i * r) for i in range(n)], k=0.1)
    stack(2, 0.3) | stack(3, 0.2).translate(x=1) | stack(2, 0.1).translate(x=2))");
  CHECK_THAT(shader, Contains("float stack(vec3 p, float r)") && Contains("float stack2(vec3 p, float r)"));
  CHECK_THAT(shader, !Contains("stack3"));
}

TEST_CASE("a function is right where folding has swallowed an argument") {
  for (const char* source : {"fn same(x) = x\nsphere(same(1 + sin(time) / 2))",
                             "let g = sin(time)\nfn f(x) = g + x\nsphere(2 + f(0) + f(time) / 99)",
                             "fn f(x, k) = 1 + k * x\nfn g(a) = sphere(f(a, 0))\ng(2) | g(3).translate(x=3) "
                             "| sphere(1).translate(y=3)",
                             "fn f(n, x) = if n == 0 then x else sin(f(n - 1, x))\nsphere(2 + f(3, time))",
                             "fn f(p, d) = sphere(p + d)\nfn g(sin, q) = f(sin, q).twist(q)\ng(1, 0.1) | "
                             "g(0.5, 0.2).translate(x=3)"}) {
    CAPTURE(source);
    validShaderOf(source);
  }
}

TEST_CASE("lets keep their names, and their comments") {
  const std::string shader = validShaderOf(R"(// A top.

    // How fast it turns.
    param pace = 1 in [0, 2]
    /* Of the disc,
     * in metres. */
    let radius = 0.4
    let spin = tau * pace * time // in radians
    let brass = material(color=#b5a642, metallic=1)
    let disc = cylinder(2 * radius, 0.05).paint(brass)
    disc.rotate_y(spin) | sphere(radius).translate(0, radius, 0))");
  CHECK(shader.starts_with("// A top.\n"));
  CHECK_THAT(shader, Contains("// How fast it turns.\nconst float pace = 1.0;"));
  CHECK_THAT(shader, Contains("// Of the disc,\n// in metres.\nconst float radius = 0.4;"));
  CHECK_THAT(shader, Contains("  // in radians\n  spin = TAU * pace * iTime;"));
  CHECK_THAT(shader, Contains("float disc(vec3 p) { return sdCylinder(p, 2.0 * radius, 0.05); }"));
  CHECK_THAT(shader, Contains("const Surface brass") && Contains("vec3(0.0, radius, 0.0), radius)"));
}

TEST_CASE("a constant that single precision would spoil is written as its value") {
  const std::string shader =
      validShaderOf("let far = 100000.25\nlet farther = 100000.3\nsphere(farther - far)");
  CHECK_THAT(shader, Contains("sdSphere(p, 0.05)"));
}

TEST_CASE("a comment stays text, whatever it holds") {
  const std::string rest = "fn ball(r) = sphere(r)\nlet big = ball(1)\nbig";
  const auto codeOf = [](const std::string& shader) { return tokensOf(shader).size(); };
  const std::size_t plain = codeOf(validShaderOf(rest));
  for (const std::string& words : std::vector<std::string>{
           "ends in \\", "ends in \\  ", "*/ float x; /*", "#version 100", "a\fb\x01 void mainImage(",
           "$a @b `c {} ;", "é 日本 \u2028 x",
           std::string(95, 'x') + "\\ " + std::string(95, 'y') + "\\\\\\ z", std::string(300, '\\')}) {
    CAPTURE(words);
    const std::string comment = "// " + words + '\n';
    const std::string shader =
        validShaderOf(fmt::format("{0}\n{0}{1}{0}{2}", comment, rest.substr(0, 23), rest.substr(23)));
    CHECK(codeOf(shader) == plain);
    CHECK_THAT(shader, !Contains("\\\n"));
  }
}

TEST_CASE("up to 64 like shapes are plain numbers, and more are set apart") {
  const auto rowOf = [](int count) {
    return validShaderOf(fmt::format("[box(0.2, 0.1 + i / 100, 0.2).rotate_y(i).translate(i % 8, 0, floor(i "
                                     "/ 8) + 0.25).paint(hsv(i / 64, 1, 1))"
                                     " for i in range({})]",
                                     count));
  };
  CHECK_THAT(rowOf(64), Contains("vec4(7, 0, 7.25, ") && Contains("// #00ffff") && !Contains("uvec"));
  const std::string packed = rowOf(65);
  CHECK(packed.find("const uvec") > packed.find("void mainImage"));
}

TEST_CASE("a table of calls holds their arguments") {
  const std::string shader = validShaderOf(R"(
    fn tree(height) = cylinder(0.1, height) | cone(0.5, height).translate(y=1.5 * height)
    [tree(1 + i / 32).translate(i % 5, 0, floor(i / 5) + 1) for i in range(25)])");
  CHECK_THAT(shader, Contains("float tree(vec3 p, float height)") && Contains("vec4(4, 0, 5, 1.75)"));
  CHECK_THAT(shader, Contains("tree(p - row.offset.xyz, row.value.x)"));
}

TEST_CASE("a short scene has a plain loop for each question") {
  const std::string shader = validShaderOf("smin(sphere(0.4), box(0.3), k=0.3)\nplane(offset=-1)");
  for (const char* name : {"float castRay(", "vec3 calcNormal(", "float softShadow(", "float calcAO("}) {
    const std::size_t start = shader.find(name);
    REQUIRE(start != std::string::npos);
    CHECK_THAT(shader.substr(start, shader.find("\n}", start) - start),
               Contains("for (") && Contains("shapes(p)"));
  }
  CHECK_THAT(shader, !Contains("kind"));
}

TEST_CASE("lines are short, hold one statement, and no function has a parameter that it does not use") {
  for (const std::string& shader : sampleShaders()) {
    std::istringstream lines(shader);
    for (std::string line; std::getline(lines, line);) {
      CAPTURE(line);
      REQUIRE(std::ranges::count_if(line, [](char c) { return (c & 0xc0) != 0x80; }) <= 100);
      const auto tokens = tokensOf(line);
      REQUIRE((std::ranges::count(tokens, ";") <= 1 || std::ranges::count(tokens, "for") > 0));
    }
    for (const Definition& definition : definitionsOf(shader)) {
      const auto tokens = tokensOf(definition.code);
      const auto body = std::ranges::find(tokens, "{");
      if (definition.kind != Definition::Kind::Function || body == tokens.end() ||
          definition.names[0] == "extra")
        continue;
      CAPTURE(definition.code);
      for (auto token = tokens.begin() + 3; token + 1 < body; ++token)
        if (token[1] == "," || token[1] == ")") CHECK(std::count(body, tokens.end(), *token) > 0);
    }
  }
}
