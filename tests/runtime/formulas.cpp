// The primitives' text in the single precision of a GPU, against the same text in double precision.

#include "compiler/primitives/formulas.hpp"
#include "compiler/glsl/files.hpp"
#include "runtime/host/render.hpp"
#include "tests/primitives/arguments.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

using namespace oracle;

namespace {

/// The expression may read the uniforms `point` and `a0` to `a4`.
sdfview::Shader shaderFor(const std::string& expression) {
  std::string formulas;
  for (const char* file : {"flat", "solids", "polyhedra", "curved", "blends", "noise"})
    formulas += sdfc::withSwitches(fmt::format("primitives/glsl/{}.glsl", file), {});
  sdfview::useHeadlessContext();
  return sdfview::Shader(fmt::format(
      "{}uniform vec4 point, a0, a1, a2, a3, a4;\nvoid mainImage(out vec4 c, vec2 xy) {{ c = vec4({}); }}",
      formulas, expression));
}

double valueOf(const sdfview::Shader& shader, Vec3 p, const std::vector<Vec4>& arguments = {}) {
  shader.set("point", std::array{p.x, p.y, p.z, 0.0});
  for (std::size_t i = 0; i < arguments.size(); ++i)
    shader.set(fmt::format("a{}", i), std::span(&arguments[i].x, 4));
  return renderFloats(shader, {.width = 1, .height = 1}).at(0, 0)[0];
}

std::string callOf(const sdfc::Primitive& shape) {
  const char* axes = shape.dimensions == 3 ? "xyz" : "xy";
  if (shape.parameters[0].type == Type::Points) {
    std::string state = "vec2(1e30, 1.0)";
    for (int i = 0; i < 5; ++i)
      state = fmt::format("{}({}, point.xy, a{}.xy, a{}.xy)", shape.function, state, i, (i + 1) % 5);
    return fmt::format("{0}.y * sqrt({0}.x)", state);
  }
  std::string call = fmt::format("{}(point.{}", shape.function, axes);
  for (std::size_t i = 0; i < shape.parameters.size(); ++i) {
    const Type type = shape.parameters[i].type;
    call += fmt::format(", a{}.{}", i,
                        type == Type::Size || type == Type::Point || type == Type::Direction ? axes : "x");
  }
  return call + ")";
}

} // namespace

TEST_CASE("primitives keep their precision on the GPU at every scale") {
  for (const sdfc::Primitive& shape : sdfc::primitives()) {
    const sdfview::Shader shader = shaderFor(callOf(shape));
    Dice dice;
    for (int i = 0; i < 600; ++i) {
      const double scale = std::pow(1000, i % 3 - 1);
      const auto arguments = scaled(shape, randomArguments(shape, dice, false), scale);
      const Vec3 p = scale * dice.point(2, shape.dimensions);
      CAPTURE(shape.name, textOf(p, arguments));
      REQUIRE(valueOf(shader, p, arguments) / scale ==
              Approx(shape.evaluate(p, arguments) / scale).margin(2e-5));
    }
  }
}

TEST_CASE("noise and random numbers are the CPU's") {
  const sdfview::Shader noise = shaderFor("noise(point.xyz)"),
                        random = shaderFor("hashToUnit(hashSeed(hashSeed(0u, point.x), -point.y))");
  Dice dice;
  for (int i = 0; i < 300; ++i) {
    const Vec3 p = dice.point(50, 3);
    REQUIRE(valueOf(noise, p) == Approx(sdfc::noiseAt(p)).margin(5e-5));
    REQUIRE(valueOf(random, p) == sdfc::randomOf(std::array{p.x, -p.y}));
  }
}
