// Scenes on which marchers commonly fail. Each is checked with and without optimization.

#include "tests/render/oracles.hpp"

#include <set>

using namespace sdfc;

TEST_CASE("a blend's bulge is whole") {
  const std::string source = "smin(rect(0.5, 0.5).translate(0.3, 0), rect(0.5, 1), k=1).extrude(0.3)";
  CHECK(FieldEvaluator(plainSceneOf(source), testInstant).field({-0.56, 0, 0}) < 0);
  checkAgainstTinySteps(source, Vec3(0), 1.4, {0.1, -0.1, -1});
}

TEST_CASE("steep and flattened fields leave no holes") {
  for (const char* source : {"box(1, 1, 0.1).twist(2 * tau)", "sphere(1).scale(1, 0.1, 1)",
                             "sphere(1).displace(p => 0.1 * sin(30 * p.x))"})
    checkAgainstTinySteps(source, Vec3(0), 1.4, {-0.5, -0.4, -1});
}

TEST_CASE("a polynomial that is steep far from its surface keeps its shape") {
  checkAgainstTinySteps(
      "field(p => (dot(p, p) + 0.91)^2 - 4 * dot(p.xz, p.xz), bounds=[[-2, -2, -2], [2, 2, 2]])", Vec3(0),
      1.4, {-0.5, -0.6, -1});
}

TEST_CASE("a slider's range does not change the shape") {
  const std::string look = "\ncamera(position=[0, 1, 5], target=[0, 0, 0])";
  const std::vector<std::array<std::string, 3>> cases{
      {"param a = 0.02 in [0, 0.5]; param f = 5 in [1, 50]", "let a = 0.02; let f = 5",
       "\nsphere(1).displace(p => a * fbm(f * p, octaves=6))"},
      {"param s = 1 in [0.001, 10]", "let s = 1", "\nsphere(1).scale(1, s, 1).twist(1)"}};
  for (const auto& [sliders, constants, shape] : cases)
    for (const bool optimize : {false, true}) {
      CAPTURE(shape, optimize);
      const Options options{.optimize = optimize, .view = View::Silhouette};
      CHECK(differingShare(pictureOf(fmt::format("{}{}{}", sliders, shape, look), options),
                           pictureOf(fmt::format("{}{}{}", constants, shape, look), options)) < 0.002);
    }
}

TEST_CASE("a squashed shape has the outline and the shadow of an exact one") {
  const std::string look = "\nplane(offset=-1)\ncamera(position=[0, 2, 6], target=[0, -0.5, 0])";
  checkSamePicture("box(1).scale(2, 0.05, 0.05)" + look, "box(2, 0.05, 0.05)" + look, 0.005);
  checkSamePicture("cylinder(1, 1).scale(1, 0.01, 1)" + look, "cylinder(1, 0.01)" + look, 0.005);
  checkSamePicture("(box(1) - cylinder(0.5, 2)).rotate_x(90deg).scale(1, 1, 0.02)" + look,
                   "box(1, 1, 0.02) - cylinder(0.5, 1).rotate_x(90deg)" + look, 0.005);
  checkSamePicture("star(5, 1, 0.5).extrude(1).rotate_x(90deg).scale(1, 0.01, 1)" + look,
                   "star(5, 1, 0.5).extrude(0.01).rotate_x(90deg)" + look, 0.005);
  checkSamePicture("sphere(1).scale(1, 0.01, 1)" + look, "ellipsoid(1, 0.01, 1)" + look, 0.007);
}

TEST_CASE("a turned cylinder away from the origin is uncut") {
  checkAgainstTinySteps("cylinder(0.5, 1).rotate(45deg, 45deg, 45deg).translate(5, 3, -4)", {5, 3, -4}, 1.3,
                        {-1, -0.3, 0.4});
}

TEST_CASE("a repeat is the union of its copies") {
  const std::string look = "\ncamera(position=[0.5, 1.5, 3], target=[0, 0, 0])",
                    ball = "sphere(0.4).translate(0.3, 0, 0)";
  const std::string repeated = ball + ".repeat([1, 0, 0])" + look,
                    listed = "[" + ball + ".translate(i, 0, 0) for i in range(-8, 9)]" + look;
  const Scene copies = plainSceneOf(listed);
  FieldEvaluator field(copies, testInstant);
  oracle::Dice dice;
  const auto points = samplePoints(field, copies.root, dice, 200, 0.9);
  for (const bool optimize : {false, true}) {
    const auto values = valuesAt(shaderOf(repeated, {.optimize = optimize, .view = View::Slice}),
                                 "result = vec4(map(p));", points);
    for (std::size_t i = 0; i < points.size(); ++i)
      REQUIRE(values[i][0] == Approx(field.field(points[i])).margin(1e-5));
    CHECK(differingShare(pictureOf(repeated, {.optimize = optimize, .view = View::Normals}),
                         pictureOf(listed, {.optimize = optimize, .view = View::Normals})) < 0.005);
  }
}

TEST_CASE("degenerate shapes and cameras give no NaN") {
  const std::string pair = "sphere(0.5).paint(#e88), box(0.5).paint(#88e)";
  const std::vector<std::string> sources{"cone(1, 1)",
                                         "capsule([0, 0, 0], [0, 0, 0], 0.5)",
                                         "capsule([0, 0, 0], [0, 0, 0], 0.5, end_radius=0.2)",
                                         "smin(" + pair + ", k=0)",
                                         "param k = 0 in [0, 1]\nsmin(" + pair + ", k=k)",
                                         "ssub(box(1, 0.5, 1), " + pair +
                                             ", k=max(0, 1 - time), kind=\"exp\")"};
  // The odd size puts a ray straight down the axis.
  for (const std::string& source : sources)
    for (const bool optimize : {false, true}) {
      CAPTURE(source, optimize);
      const std::string shader =
          shaderOf(source + "\nplane(offset=-1)\ncamera(position=[0, 5, 0], target=[0, 0, 0])",
                   {.optimize = optimize});
      const std::vector<Vec3> axis{{0, 1, 0}, {0, 0.5, 0}, {0, 0, 0}, {0, -1, 0}, {0, 2, 0}};
      for (const auto& value : valuesAt(shader, "result = vec4(map(p));", axis))
        CHECK(std::abs(value[0]) < 3);
      // Drivers may turn a NaN into black on its way to the screen.
      const auto pixels = renderFloats(sdfview::Shader(shader), {33, 33, testTime}).pixels;
      CHECK(std::ranges::all_of(pixels,
                                [](const auto& pixel) { return pixel[0] + pixel[1] + pixel[2] > 0.02; }));
      CHECK(std::set(pixels.begin(), pixels.end()).size() > 50);
    }
}

TEST_CASE("boxes with touching faces have no seam") {
  // The middle column of pixels looks straight at the joint.
  const std::string look = "\nplane(offset=-0.5)\ncamera(position=[0, 2, 3], target=[0, 0, 0])";
  checkSamePicture("box(0.5).translate(-0.5, 0, 0) | box(0.5).translate(0.5, 0, 0)" + look,
                   "box(1, 0.5, 0.5)" + look, 0);
}

TEST_CASE("a scene looks the same at any scale") {
  for (const std::string scene :
       {"union(smin(sphere(0.4), box(0.3).translate(0.5, 0, 0), k=0.3), plane(offset=-0.4))",
        "box(0.5, 1, 0.2).twist(2).translate(3, 1, 0)"})
    for (const char* scale : {".scale(0.001)", ".scale(1000)"}) checkSamePicture(scene + scale, scene, 0.005);
}

TEST_CASE("each view shows what it is named for") {
  const std::string ball = "sphere(1)\ncamera(position=[0, 0, 5], target=[0, 0, 0], fov=40deg)";
  const auto view = [&](View which) { return pictureOf(ball, {.view = which}, 65, 65); };
  const auto sum = [](const sdfview::Rgb& pixel) { return pixel[0] + pixel[1] + pixel[2]; };
  // The outline is 18 pixels from the middle.
  constexpr int middle = 32, rim = 49;
  const sdfview::Image silhouette = view(View::Silhouette), normals = view(View::Normals),
                       depth = view(View::Depth), slice = view(View::Slice);
  CHECK((sum(silhouette.at(rim, middle)) == 765 && sum(silhouette.at(rim + 3, middle)) == 0));
  CHECK((normals.at(middle, middle)[2] == 255 && normals.at(rim, middle)[0] > 230 &&
         normals.at(middle, rim)[1] < 25));
  CHECK(depth.at(middle, middle)[0] > depth.at(rim, middle)[0]);
  CHECK((slice.at(middle + 3, middle)[2] > slice.at(middle + 3, middle)[0] &&
         slice.at(0, 0)[0] > slice.at(0, 0)[2]));
  for (const View counting : {View::Steps, View::Evals}) {
    const sdfview::Image heat = pictureOf("torus(1, 0.3)", {.optimize = false, .view = counting});
    CHECK(std::set(heat.pixels.begin(), heat.pixels.end()).size() > 10);
  }
}
