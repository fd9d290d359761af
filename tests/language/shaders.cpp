// The front end's promises about the shader, checked by real GLSL compilers.
#include "compiler/glsl/validate.hpp"
#include "compiler/library/builtin.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

#include <fmt/format.h>

#include <regex>

namespace sdfc {
namespace {

using Catch::Matchers::Equals;

constexpr bool readsMeshes = SDFC_MESH_IMPORT != 0;

std::string faultsOf(const Input& input) {
  const Result result = compile(input);
  return result.ok ? shadertoyFaults(result.output) : result.diagnostics.back().text;
}

} // namespace

TEST_CASE("validation accepts WebGL 2 and nothing newer") {
  const auto shader = [](const std::string& color) {
    return "\nvoid mainImage(out vec4 c, vec2 at) { c = " + color + "; }";
  };
  CHECK_THAT(shadertoyFaults(shader("vec4(iTime)")), Equals(""));
  CHECK(has(shadertoyFaults(shader("1")), "shader:2:"));
  CHECK(has(shadertoyFaults(shader("unpackUnorm4x8(1u)")), "unpackUnorm4x8"));
}

TEST_CASE("every builtin's example uses it, and gives a valid shader") {
  const ShellFolder folder;
  folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  folder.write("shapes.glsl", "float heart(vec3 p) { return length(p) - 0.8; }");
  for (const char* name : {"label.png", "badge.svg"})
    folder.write(name, contentsOf(SDFC_SOURCE_DIR "/examples/material/" + std::string(name)));
  for (const Builtin& builtin : builtins()) {
    INFO(builtin.example);
    CHECK(has(builtin.example, builtin.name));
    const std::string faults = faultsOf({folder.path / "example.sdf", builtin.example});
    if (builtin.name == "mesh" && !readsMeshes)
      CHECK(has(faults, "-DSDFC_MESH_IMPORT=ON"));
    else
      CHECK_THAT(faults, Equals(""));
  }
}

TEST_CASE("a shader calls every function that it defines") {
  const std::regex definition(R"(\n\w+ (\w+)\()");
  for (const char* example : {"blob", "gear", "terrain"}) {
    const std::string shader = compile({fmt::format(SDFC_SOURCE_DIR "/examples/{}.sdf", example)}).output;
    REQUIRE(has(shader, "mainImage"));
    for (std::sregex_iterator found(shader.begin(), shader.end(), definition), end; found != end; ++found) {
      const std::string call = found->str(1) + "(";
      CAPTURE(example, call);
      if (call != "map(" && call != "mainImage(") CHECK(shader.find(call) != shader.rfind(call));
    }
  }
}

TEST_CASE("names that GLSL or Shadertoy reserve work as users' names") {
  for (const std::string name :
       {"float",       "smooth",         "half",  "sample",  "main",    "mainImage", "map", "iTime",
        "gl_Position", "a__b",           "_",     "webgl_x", "texture", "sdSphere",  "p",   "d",
        "GL_ES",       "HW_PERFORMANCE", "round", "uniform"}) {
    INFO(name);
    CHECK_THAT(faultsOf({"test.sdf",
                         fmt::format("param {0} = 1 in [0, 2]\nsphere({0}) | box({0}, round=0.1)", name)}),
               Equals(""));
    CHECK_THAT(
        faultsOf({"test.sdf", fmt::format("let {0} = sin(time)\nsphere({0}) | box({0}, round=0.1)", name)}),
        Equals(""));
    CHECK_THAT(faultsOf({"test.sdf", fmt::format("fn {0}() = smin(sphere(1), box(1), k=1)\n"
                                                 "{0}().twist(1) | {0}().bend(1)",
                                                 name)}),
               Equals(""));
  }
}

} // namespace sdfc
