// The fixed GLSL files, and the text that is generated round them.

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/glsl/tokens.hpp"
#include "compiler/glsl/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/random_scene.hpp"

#include <cstring>
#include <set>

using namespace sdfc;

namespace {

std::set<std::string> switchesIn(const std::string& text) {
  std::set<std::string> names;
  for (std::size_t at = 0; (at = text.find("#if ", at)) != std::string::npos;) {
    at += 4;
    for (const Identifier& name : identifiersOf(std::string_view(text).substr(at, text.find('\n', at) - at)))
      names.emplace(name.name);
  }
  return names;
}

std::string shaderFor(const std::string& source, const Options& options = {}) {
  const Result result = compile({"s.sdf", source}, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  return result.output;
}

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// How many variables inside functions are arrays, in a SPIR-V module.
int localArrays(const std::string& bytes) {
  constexpr std::uint32_t typeArray = 28, typePointer = 32, opVariable = 59, functionStorage = 7;
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::set<std::uint32_t> arrays, pointers;
  int count = 0;
  for (std::size_t at = 5; at < words.size(); at += words[at] >> 16) {
    const std::uint32_t op = words[at] & 0xffff;
    if (op == typeArray) arrays.insert(words[at + 1]);
    if (op == typePointer && arrays.contains(words[at + 3])) pointers.insert(words[at + 1]);
    count += op == opVariable && pointers.contains(words[at + 1]) && words[at + 3] == functionStorage;
  }
  return count;
}

} // namespace

TEST_CASE("each fixed GLSL file compiles alone, however its switches are set") {
  oracle::Dice dice;
  int files = 0;
  for (const auto& [path, own] : fixedFiles()) {
    if (path == "glsl/shadertoy.glsl") continue;
    ++files;
    const std::string text = withStubs(path);
    const std::set<std::string> switches = switchesIn(text);
    for (int round = 0; round < (has(std::string(own), "#if ") ? 12 : 1); ++round) {
      // Shadertoy's header has a `main` of its own.
      std::string settings = "#define main ownMain\n";
      for (const std::string& name : switches)
        settings += fmt::format("#define {} {}\n", name, int(round < 2 ? round == 0 : dice.chance(0.5)));
      const bool hasEntry = has(text, "void mainImage");
      CAPTURE(path, settings);
      CHECK_THAT(shadertoyFaults(settings + text +
                                 (hasEntry ? "" : "void mainImage(out vec4 c, vec2 xy) { c = vec4(0); }")),
                 Catch::Equals(""));
    }
  }
  CHECK(files > 40);
}

TEST_CASE("terms fold, and print with the brackets that they need") {
  const Term x = variable("float", "x"), p = variable("vec3", "p");
  CHECK(print(1.0 - 0.0 * x) == "1.0");
  CHECK(print(p + Vec3(0)) == "p");
  CHECK(print(x * Vec3(1)) == "vec3(x)");
  CHECK(print(x - (x - -2.0)) == "x - (x + 2.0)");
  CHECK(print(call("int", {unsignedInteger(0)})) == "0");
  CHECK(print(call("vec3", {p[0], p[1], 0.0}).swizzle("xy")) == "p.xy");
  CHECK(print((-(x + 1.0)) / (x * x)) == "-(x + 1.0) / (x * x)");
}

TEST_CASE("any shape can shine or be a volume") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SceneMaker maker(seed);
    const std::string shape = seed % 4 == 0 ? maker.expand("$X", 1) : maker.expand("$3", 3);
    const std::string source =
        fmt::format("param amount = 0.3 in [-1, 2]\n{}({}, {}p => 2 + sin(p.x + time))",
                    seed % 3 == 0 ? "volume" : "light", shape, seed % 3 == 0 ? "density=" : "");
    CAPTURE(source);
    CHECK_THAT(shadertoyFaults(shaderFor(source)), Catch::Equals(""));
  }
}

TEST_CASE("generated shaders hold no dead arithmetic and no switches") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    const std::string source = SceneMaker(seed).scene();
    const std::string shader = shaderFor(source, {.form = seed % 3 == 0 ? Form::Tree : Form::Auto});
    const std::size_t from = shader.find("---- The scene"), to = shader.find("---- Marching");
    REQUIRE(from < to);
    CAPTURE(source);
    CHECK(!has(shader, "#if "));
    for (const char* dead :
         {"+ 0.0)", "+ 0.0;", "+ vec3(0.0)", "- vec3(0.0)", " 0.0 * ", "* 1.0)", "* 1.0;", "int(0u)"}) {
      CAPTURE(dead);
      CHECK(!has(shader.substr(from, to - from), dead));
    }
  }
}

TEST_CASE("no branch stands between the boxes of a few dozen shapes, since Direct3D may refuse that") {
  const std::string shader =
      shaderFor("[box(0.2).translate(8 * (i % 2) + i / 8, 0, i / 2) for i in range(20)]\n"
                "light(sphere(0.1).translate(y=3), [9, 9, 9])");
  const std::size_t start = shader.find("vec2 cull(");
  const std::string cull = shader.substr(start, shader.find("\n}", start) - start);
  CHECK(has(cull, "bitsIf("));
  CHECK(!has(cull, "\n    if ("));
}

TEST_CASE("a param may have any name that a shader or its host uses") {
  for (const char* name : {"render", "SDFC_NEAR", "outColor", "extra", "Ray", "query", "SIZE", "ZERO", "p",
                           "hit", "subset", "CLIP_NEAR", "iView", "limit", "d"})
    for (const auto& [targetName, target] : targetNames()) {
      CAPTURE(name, targetName);
      const std::string source =
          fmt::format("param {0} = true\nsphere(if {0} then 1 else 0.5).twist(1)", name);
      const std::string output = shaderFor(source, {.target = target});
      if (target == Target::Shadertoy) CHECK_THAT(shadertoyFaults(output), Catch::Equals(""));
      if (target == Target::Glsl) CHECK(has(output, "void main()"));
    }
}

TEST_CASE("operations that GPUs may get wrong are guarded") {
  const auto sceneOf = [](const std::string& formula) {
    const std::string shader =
        shaderFor(fmt::format("field(p => {}, slope=1)", formula), {.target = Target::Map});
    return shader.substr(shader.find("---- The scene"));
  };
  CHECK(has(sceneOf("p.x % 7"), "modulo(p.x, 7.0)"));
  CHECK(has(sceneOf("p.x % 2"), "mod(p.x, 2.0)"));
  CHECK(!has(sceneOf("smoothstep(1, 0, p.x)"), "smoothstep("));
  CHECK(!has(sceneOf("clamp(p.x, p.y, p.z)"), "clamp("));
  CHECK(!has(sceneOf("length(atan(p.xy, p.yz))"), "atan("));
}

TEST_CASE("constant lists are global, and SPIR-V copies no table") {
  for (const char* source :
       {"polygon([(1 + 0.2 * sin(0.1 * i)) * [cos(tau * i / 300), sin(tau * i / 300)] for i in "
        "range(300)]).extrude(0.2)",
        "sphere(1).paint(p => [[random(i), 0.5, 0.5] for i in range(5000)][2500 * p.x + 2500])",
        "[sphere(0.1).translate(9 * random(i), 9 * random(i, 1), 0) for i in range(300)]"}) {
    CAPTURE(source);
    const std::string shader = shaderFor(source);
    int arrays = 0;
    for (std::size_t at = 0; (at = shader.find("](", at + 1)) != std::string::npos; ++arrays)
      CHECK(shader.substr(shader.rfind('\n', at) + 1, 6) == "const ");
    CHECK(arrays > 0);
    CHECK(localArrays(shaderFor(source, {.target = Target::Spirv})) == 0);
  }
}

TEST_CASE("likely mistakes in a picture get a warning") {
  const auto warningOf = [](const std::string& source) {
    const Result result = compile({"s.sdf", source});
    REQUIRE(result.ok);
    return result.diagnostics.empty() ? std::string() : result.diagnostics[0].text;
  };
  CHECK(
      has(warningOf("box(5)\ncamera(position=[0, 0, 1], target=[0, 0, 0])"), "the camera is inside a solid"));
  CHECK(has(warningOf("rect(0.2).translate(-1, 0).revolve()"), "left of the axis"));
  CHECK(has(warningOf("sphere(1).paint([255, 128, 0])"), "#ff8000"));
  CHECK(has(warningOf("box(1).rotate_x(90)"), "90deg"));
  for (const char* fine : {"box(5).shell(0.1)\ncamera(position=[0, 0, 1], target=[0, 0, 0])",
                           "rect(0.2).translate(-1, 0).revolve(offset=2)",
                           "box(1)\ncamera(position=[0, 0, 0.5 + time], target=[0, 0, 0])",
                           "sphere(1).paint([1.2, 0.5, 0])", "box(1).rotate_x(3)"})
    CHECK_THAT(warningOf(fine), Catch::Equals(""));
}

TEST_CASE("a revolved profile is solid along the axis") {
  for (const char* source :
       {"polygon([[0, 0], [1, 0], [0, 1]]).revolve()", "rect(0.5, 0.5).translate(0.5, 0.5).revolve()",
        "polygon([[-1, 0], [0, 0], [-1, 1]]).revolve(offset=1)"}) {
    CAPTURE(source);
    CHECK(FieldEvaluator(plainSceneOf(source), {}).field({0, 0.3, 0}) == Approx(-0.3));
  }
}
