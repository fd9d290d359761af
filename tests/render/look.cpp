// The camera, the air and the light.

#include "tests/render/gpu.hpp"

#include <set>

using namespace sdfc;

namespace {

int brightPixels(const sdfview::Image& image) {
  return int(std::ranges::count_if(image.pixels, [](const sdfview::Rgb& pixel) { return pixel[0] > 127; }));
}

sdfview::Image pictureAt(const std::string& source, double time) {
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(shaderOf(source, {})), {161, 91, time});
}

} // namespace

TEST_CASE("a colour leaves as it entered") {
  for (const int grey : {0x02, 0x0a, 0x40, 0xb0})
    CHECK(
        int(pictureOf(fmt::format("sphere(1)\nbackground(#{0:02x}{0:02x}{0:02x})", grey), {}).at(0, 0)[1]) ==
        grey);
}

TEST_CASE("fog dims by the distance, and shows no sky through walls") {
  const auto wallAt = [](double distance) {
    return pictureOf(fmt::format("box(9, 9, 1).translate(0, 0, -1).paint(material(color=#000, roughness=1, "
                                 "emission=[0.5, 0.5, 0.5]))\n"
                                 "fog(color=#000, density=0.25)\nbackground(#000)\nsun(color=#000)\n"
                                 "camera(position=[0, 0, {}], target=[0, 0, 0])",
                                 distance),
                     {}, 33, 33)
        .at(16, 16)[1];
  };
  for (const double distance : {1.0, 4.0})
    CHECK(wallAt(distance) ==
          Approx(255 * (1.055 * std::pow(0.5 * std::exp(-0.25 * distance), 1 / 2.4) - 0.055)).margin(1.5));

  const sdfview::Image room = pictureOf("box(3, 2, 6).shell(0.2)\nfog(color=#f00, density=0.5)\n"
                                        "camera(position=[0, 0, 5], target=[0, 0, 0], fov=60deg)",
                                        {});
  CHECK(std::ranges::all_of(room.pixels,
                            [](const sdfview::Rgb& pixel) { return pixel[0] > 200 && pixel[2] < 90; }));
}

TEST_CASE("antialiasing gives an edge its share of each pixel") {
  const std::string ball = "sphere(1)\ncamera(position=[0, 0, 5], target=[0, 0, 0])\nquality(antialias=";
  const auto greys = [&](const char* samples) {
    const sdfview::Image image = pictureOf(ball + samples + ")", {.view = View::Silhouette});
    return std::set(image.pixels.begin(), image.pixels.end()).size();
  };
  CHECK(greys("1") == 2);
  CHECK(greys("2") == 5);
  CHECK(greys("4") > 10);
}

TEST_CASE("each bounce shows one more mirror") {
  // The middle ray goes along -Z, then +X, then +Y, into a glowing ball.
  const std::string periscope =
      "let mirror_ = box(0.5, 0.5, 0.01).paint(material(color=#000, reflect=1))\n"
      "mirror_.rotate_y(45deg)\nmirror_.rotate_y(90deg).rotate_z(-45deg).translate(3, 0, 0)\n"
      "sphere(0.5).translate(3, 3, 0).paint(material(color=#000, emission=#f00))\n"
      "background(#000)\ncamera(position=[0, 0, 5], target=[0, 0, 0])\nquality(bounces=";
  CHECK(pictureOf(periscope + "1)", {}, 33, 33).at(16, 16)[0] < 60);
  CHECK(pictureOf(periscope + "2)", {}, 33, 33).at(16, 16)[0] > 200);
}

TEST_CASE("an orthographic camera shows a shape at one size, however far it is") {
  const auto area = [](const char* place) {
    return brightPixels(pictureOf(
        fmt::format(
            "box(0.5).translate({})\ncamera(position=[0, 0, 5], target=[0, 0, 0], fov=90deg, ortho=true)",
            place),
        {.view = View::Silhouette}, 100, 100));
  };
  CHECK(area("0, 0, 0") == 100);
  CHECK(area("2, 1, -30") == 100);
}

TEST_CASE("thin bars are as thick through any lens") {
  const auto bars = [](double fov, const char* rest) {
    const double scale = std::tan(glm::radians(1.0)) / std::tan(glm::radians(fov / 2));
    return brightPixels(pictureOf(
        fmt::format(
            "box_frame([1, 1, 1], 0.03)\ncamera(position={} * [60, 40, 80], target=[0, 0, 0], fov={}deg{})",
            scale, fov, rest),
        {.view = View::Silhouette}, 480, 270));
  };
  const int usual = bars(20, "");
  CHECK(bars(2, "") == Approx(usual).epsilon(0.06));
  CHECK(bars(2, ", ortho=true") == Approx(usual).epsilon(0.06));
}

TEST_CASE("a scene looks the same far from the origin") {
  const std::string pair = "(box(0.1) | sphere(0.1).translate(0.4, 0, 0))";
  checkSamePicture(pair + ".translate(100, 0, 0)", pair, 0.003);
  // Floats are a thousandth apart there, which is a fifth of a pixel.
  CHECK(differingShare(pictureOf(pair + ".translate(10000, 0, 0)", {.view = View::Silhouette}, 161, 91),
                       pictureOf(pair, {.view = View::Silhouette}, 161, 91)) < 0.01);
}

TEST_CASE("a scene looks the same after hours") {
  const std::string flight =
      "sphere(0.3).repeat([1, 0, 1]).paint(#e63)\nplane(offset=-0.3)\n"
      "sun()\nquality(antialias=1)\ncamera(position=[0.5, 1, -5 * time], target=[0.5, 0, -5 * time - 3])";
  CHECK(differingShare(pictureAt(flight, 1800), pictureAt(flight, 0)) < 0.04);
  for (const char* drifting : {"sphere(1).displace(p => 0.05 * sin(10 * p.y + tau * time))",
                               "sphere(1).displace(p => 0.05 * cos(tau * (2 * p.y - time)))",
                               "sphere(1).displace(p => 0.1 * abs(fract(3 * p.y + 4 * time) - 0.5))",
                               "sphere(0.3).translate(4 * time, 0, 0).repeat([1, 0, 0])\ncamera(position=[0, "
                               "1, 3], target=[0, 0, 0])"}) {
    CAPTURE(drifting);
    CHECK(differingShare(pictureAt(drifting, 28800), pictureAt(drifting, 0)) < 0.004);
  }
  const std::string noisy =
      "sphere(1).displace(p => 0.1 * noise(3 * p + [0, 4 * time, 0])).paint(material())";
  const sdfview::Image late = pictureAt(noisy, 28800);
  int speckles = 0;
  for (int y = 35; y < 55; ++y)
    for (int x = 70; x < 90; ++x)
      speckles += std::abs(2 * late.at(x, y)[0] - late.at(x, y - 1)[0] - late.at(x, y + 1)[0]) > 24;
  CHECK(speckles < 8);
}

TEST_CASE("a ray that starts inside a solid finds its way out") {
  for (const bool optimize : {false, true}) {
    const std::string shader =
        shaderOf("box(5)\nsphere(1).translate(0, 0, -5)\ncamera(position=[0, 0, 1], target=[0, 0, 0])",
                 {.optimize = optimize, .view = View::Depth});
    const auto exits =
        valuesAt(shader, "float t; render(Ray(vec3(0, 0, 1), p, 0.0, 1e-5, 1e-5), t); result = vec4(t);",
                 {{0, 0, 1}, {1, 0, 0}, {0.6, 0.8, 0}});
    CHECK(exits[0][0] == Approx(4).margin(1e-3));
    CHECK(exits[1][0] == Approx(5).margin(1e-3));
    CHECK(exits[2][0] == Approx(6.25).margin(1e-3));
  }
}

TEST_CASE("what an author puts in extra is drawn, lit and casts a shadow") {
  const std::string look = "\nplane(offset=-0.5)\ncamera(position=[0, 3, 7], target=[0, 0.5, "
                           "0])\nquality(ao_samples=0)\nsun(softness=0)";
  const std::string empty = "float extra(vec3 p) { return NOTHING; }";
  for (const char* scene : {"box(0.5)", "box(0.5, 0.5, 0.2).twist(2).paint(#e63)",
                            "[sphere(0.1).translate(i % 10 * 0.25 - 2, -0.3, floor(i / 10) * 0.25 - "
                            "1).paint([random(i), 0.2, 0.2]) for i in range(100)]"})
    for (const Options& options : {Options{.optimize = false}, Options{}, Options{.form = Form::Masks}}) {
      CAPTURE(scene, options.optimize, options.form);
      std::string shader = shaderOf(scene + look, options);
      const std::size_t at = shader.find(empty);
      REQUIRE(at != std::string::npos);
      shader.replace(at, empty.size(), "float extra(vec3 p) { return length(p - vec3(1.5, 1, 0)) - 0.6; }");
      const sdfview::Image expected =
          pictureOf(scene + look + "\nsphere(0.6).translate(1.5, 1, 0)", options, 161, 91);
      CHECK(differingShare(expected, pictureOf(scene + look, options, 161, 91)) > 0.04);
      CHECK(differingShare(expected, render(sdfview::Shader(shader), {161, 91, testTime})) < 0.005);
    }
}

TEST_CASE("operations that GPUs may get wrong keep the language's meaning") {
  for (const char* formula : {"floor(7 * p.x) % 7", "smoothstep(1, -1, p.x)", "smoothstep(p.y, p.z, p.x)",
                              "clamp(p.x, p.y, p.z)", "dot([1, 2], atan(floor(p.xy), floor(p.yz)))",
                              "dot([1, 2], floor(p.xy) ^ 5)", "[1, 4, 2, 8][2 * p.x]"}) {
    const std::string source = fmt::format("field(p => {}, slope=1)", formula);
    const Scene scene = plainSceneOf(source);
    FieldEvaluator field(scene, testInstant);
    const std::vector<Vec3> points{{1, 0.5, -0.25}, {0.25, 0.5, 0.125}, {2, -1.5, 3}, {-1.5, 2, 0.5}};
    const auto values = valuesAt(shaderOf(source, {.view = View::Slice}), "result = vec4(map(p));", points);
    CAPTURE(formula);
    for (std::size_t i = 0; i < points.size(); ++i)
      CHECK(values[i][0] == Approx(field.field(points[i])).margin(1e-4));
  }
}
