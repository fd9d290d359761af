// 2D scenes, against areas that are worked out exactly and against the CPU.
#include "tests/render/radiance.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {
namespace {

const std::string onBlack = "\nbackground(#000)\ncamera(target=[0, 0], height=4)";

sdfview::FloatImage drawn(const std::string& source, int width, int height, const Options& options = {}) {
  const Result result = compile({"test.sdf", source}, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  sdfview::useHeadlessContext();
  return renderFloats(sdfview::Shader(result), {width, height, testTime});
}

/// The most that a white shape's pixels differ from the share of each that it covers.
double worstCoverage(const std::string& shape, int width, int height,
                     const std::function<bool(Vec2)>& holds) {
  constexpr int side = 48;
  const sdfview::FloatImage image = drawn(fmt::format("({}).paint(#fff){}", shape, onBlack), width, height);
  double worst = 0;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      int inside = 0;
      for (int i = 0; i < side * side; ++i)
        inside += holds((Vec2(x, y) + (Vec2(i % side, std::floor((i + 0.5) / side)) + 0.5) / double(side) -
                         Vec2(width, height) / 2.0) *
                        (4.0 / height));
      worst = std::max(worst, std::abs(image.at(x, y)[0] - double(inside) / (side * side)));
    }
  return worst;
}

} // namespace

TEST_CASE("a disc's shader is short, and has no marcher") {
  const std::string shader = shaderOf("circle(1)", {});
  CHECK(shader.size() < 4000);
  CHECK(shader.find("march") == std::string::npos);
  const std::vector<Vec3> points{{3, 4, 0}, {3, 4, 7}, {0, 0, -2}};
  for (const Target target : {Target::Shadertoy, Target::Map}) {
    const auto values = valuesAt(shaderOf("circle(1)", {.target = target}), "result = vec4(map(p));", points);
    CHECK(std::array{values[0][0], values[1][0], values[2][0]} == std::array{4.0F, 4.0F, -1.0F});
  }
}

TEST_CASE("a 2D shape covers each pixel by its area, on any canvas") {
  for (const auto& [width, height] : {std::pair{37, 23}, {9, 50}, {5, 5}})
    CHECK(worstCoverage("circle(1.3)", width, height, [](Vec2 p) { return glm::length(p) < 1.3; }) < 0.04);
  CHECK(worstCoverage("circle(1).stroke(0.02)", 30, 30,
                      [](Vec2 p) { return std::abs(glm::length(p) - 1) < 0.01; }) < 0.05);
  CHECK(worstCoverage("circle(1).scale(1.9, 0.3)", 30, 30,
                      [](Vec2 p) { return glm::length(p / Vec2(1.9, 0.3)) < 1; }) < 0.08);
  CHECK(worstCoverage("field(p => 20 * (p.x + p.y), bounds=[[-9, -9], [9, 9]])", 21, 20,
                      [](Vec2 p) { return p.x + p.y < 0; }) < 0.1);
  // Shapes that touch leave no line between them.
  CHECK(worstCoverage("rect(0.5, 9).translate(-0.5, 0) | rect(0.5, 9).translate(0.5, 0)", 21, 21,
                      [](Vec2 p) { return std::abs(p.x) < 1; }) < 0.05);
}

TEST_CASE("a 2D scene is framed to fit a wide canvas and a tall one") {
  for (const auto& [width, height] : {std::pair{90, 20}, {20, 90}}) {
    const sdfview::FloatImage image =
        drawn("rect(30, 10).translate(500, -70).paint(#fff)\nbackground(#000)", width, height);
    const double filled = width > 3 * height ? 3.0 * height / width : width / 3.0 / height;
    CHECK(meanOf(image).x == Approx(0.64 * filled).epsilon(0.05));
  }
}

TEST_CASE("later 2D shapes lie over earlier ones, and mix in sRGB") {
  const std::string red = "circle(3).paint(#f00)", blue = "circle(0.5).paint(#00f)",
                    sheer = "circle(1).paint(material(color=#fff, opacity=0.5))";
  const std::vector<std::pair<std::string, Vec3>> cases{
      {red + "\n" + blue, {0, 0, 1}},
      {blue + " | " + red, {1, 0, 0}},
      {red + " | " + blue + " | " + red, {1, 0, 0}},
      {red + "\n" + sheer, {1, 0.5, 0.5}},
      {sheer + "\n" + sheer, Vec3(0.75)},
      {sheer + ".translate(0.5, 0).repeat_radial(3)", Vec3(0.875)},
      {sheer + ".repeat([1, 0], count=2)", Vec3(0.75)},
      {"(" + red + " | " + blue + ").scale(time).rotate(time) & rect(0.3)", {0, 0, 1}},
      {"rect(0.3) & " + red, {1, 0, 0}},
      {red + " - " + blue + ".translate(0.8, 0)", {1, 0, 0}},
      {"light(circle(1), #0f0)", {0, 1, 0}}};
  for (const auto& [source, expected] : cases)
    for (const bool optimize : {false, true}) {
      CAPTURE(source, optimize);
      checkColor(colorAt(drawn(source + onBlack, 21, 21, {.optimize = optimize}), 10, 10), expected, 0.005);
    }
  const auto clear = drawn(sheer + onBlack, 21, 21, {.transparent = true});
  CHECK(clear.at(10, 10)[3] == Approx(0.5));
  CHECK(clear.at(10, 10)[0] == Approx(0.5));
  CHECK(clear.at(0, 0) == std::array<float, 4>{});
}

TEST_CASE("a crowd of 2D shapes keeps its order in a table") {
  for (const char* drift : {"0", "0.5 * sin(time + i)"}) {
    const std::string crowd =
        fmt::format("[circle(0.1 + 0.4 * random(i)).translate(3 * random(i, 1) - 1.5 + {}, 3 * random(i, 2) "
                    "- 1.5).paint(hsv(random(i, 3), 1, 1)) for i in range(200)]{}",
                    drift, onBlack);
    const sdfview::Image plain = pictureOf(crowd, {.optimize = false}, 160, 120);
    if (std::string_view(drift) == "0")
      CHECK(shaderOf(crowd, {.dump = Dump::Plan}).find("200 rows") != std::string::npos);
    CHECK(differingShare(pictureOf(crowd, {}, 160, 120), plain, 24) < 0.002);
    CHECK(differingShare(stillOf(crowd, 0, 160, 120), plain, 24) < 0.002);
  }
}

TEST_CASE("an SVG file of a thousand shapes keeps the colour of each") {
  std::string dots = R"(<svg viewBox="-16 -16 32 32">)";
  for (int i = 0; i < 1024; ++i)
    dots +=
        fmt::format(R"svg(<circle cx="{}" cy="{}" r="0.4" style="fill:{};fill:color(display-p3 0 0 1)"/>)svg",
                    i % 32 - 15.5, std::floor(i / 32.0) - 15.5, i % 2 == 0 ? "red" : "yellow");
  const ShellFolder folder;
  const sdfview::FloatImage picture =
      drawn(fmt::format("svg(\"{}\")\nbackground(#f00)\ncamera(target=[0, 0], height=32)",
                        folder.write("dots.svg", dots + "</svg>")),
            160, 160, {.hostBuffers = true});
  int wrong = 0;
  for (int i = 0; i < 160 * 160; ++i) {
    const Vec3 color = colorAt(picture, i % 160, i / 160);
    const bool isMiddle = i % 5 == 2 && i / 160 % 5 == 2;
    wrong += color.r < 0.99 || color.b > 0.01 || (isMiddle && std::abs(color.g - i / 5 % 2) > 0.01);
  }
  CHECK(wrong == 0);
}

TEST_CASE("the shader draws an SVG file and a line as the CPU has them, flat and extruded") {
  const std::string badge = "svg(\"" SDFC_SOURCE_DIR "/examples/material/badge.svg\").scale(0.02)";
  const Scene scene = sceneOf(badge);
  FieldEvaluator cpu(scene, {});
  const sdfview::FloatImage flat = drawn(badge + onBlack, 60, 60);
  int wrong = 0;
  for (int i = 0; i < 3600; ++i) {
    const int x = i % 60, y = i / 60;
    const Vec3 p((x - 29.5) / 15, (y - 29.5) / 15, 0);
    wrong += glm::distance(colorAt(flat, x, y),
                           cpu.field(p) < 0 ? srgbFromLinear(cpu.material(p, {0, 0, 1})[0]) : Vec3(0)) > 0.03;
  }
  // Those that edges cross.
  CHECK(wrong < 500);

  oracle::Dice dice;
  std::vector<Vec3> points(200);
  for (Vec3& p : points) p = dice.point(2, 3);
  for (
      const std::string& shape :
      {badge,
       std::string(
           R"(path("M-2 0 C-1 -2 1 2 2 0 L0 -1", stroke=0.3, cap="butt", dash=[1, 0.3], trim=[0.1, time / 1.5]))"),
       std::string(R"(path("M-2 0 Q0 -3 1 1", stroke=0.4, cap="square"))")}) {
    const std::string solid = shape + ".extrude(1)";
    const Scene own = plainSceneOf(solid);
    FieldEvaluator field(own, testInstant);
    const auto values = valuesAt(shaderOf(solid, {.optimize = false, .target = Target::Map}),
                                 "result = vec4(surface(p, vec3(0, 0, 1)).color, map(p));", points);
    int faults = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
      faults +=
          glm::distance(Vec4(values[i][0], values[i][1], values[i][2], values[i][3]),
                        Vec4(Vec3(field.material(points[i], {0, 0, 1})[0]), field.field(points[i]))) > 0.01;
    CAPTURE(shape);
    CHECK(faults == 0);
  }
}

} // namespace sdfc
