// A scene that moves looks, at any time and with its slider anywhere, like one that was written as it then
// stands.

#include "tests/render/gpu.hpp"
#include "tests/support/moving_scene.hpp"

#include <cstdlib>
#include <fstream>

using namespace sdfc;

namespace {

sdfview::Image drawn(const std::string& shader, double time) {
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(shader), {128, 72, time});
}

/// The share of pixels that differ by more than 32/255.
double wrongShare(const sdfview::Image& a, const sdfview::Image& b) {
  double wrong = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    wrong += std::ranges::any_of(
        std::array{0, 1, 2}, [&](int part) { return std::abs(a.pixels[i][part] - b.pixels[i][part]) > 32; });
  return wrong / static_cast<double>(a.pixels.size());
}

/// The slider is moved as a user does on the site: in the finished shader. A pair that differs is left in the
/// working folder.
void checkFrozenEqual(const MovingScene& scene, const std::string& name = "scene",
                      bool optimizesEqual = true) {
  std::string shader = shaderOf(scene.source, {});
  const std::string slider = "const float amount = ";
  if (const std::size_t at = shader.find(slider); at != std::string::npos)
    shader.replace(at, shader.find(';', at) - at, fmt::format("{}{:.2f}", slider, scene.amount));
  else
    REQUIRE(scene.source.find("amount") == scene.source.rfind("amount"));
  CAPTURE(scene.source, scene.time, scene.amount, optimizesEqual);
  const std::string equal = shaderOf(scene.frozen, {.optimize = optimizesEqual});
  const double share = wrongShare(drawn(shader, scene.time), drawn(equal, 0));
  CHECK(share <= 0.004);
  if (share <= 0.004) return;
  std::ofstream(name + "_moving.glsl") << fmt::format("#define iTime {:.2f}\n{}", scene.time, shader);
  std::ofstream(name + "_frozen.glsl") << equal;
  std::ofstream(name + "_frozen.sdf") << scene.frozen;
}

void checkAt(double time, double amount, const std::string& scene) {
  checkFrozenEqual({"param amount = 0.1 in [0, 1]\n" + scene, time, amount,
                    fmt::format("let time = {}\nlet amount = {}\n{}", time, amount, scene)});
}

unsigned setting(const char* name, unsigned usual) {
  const char* given = std::getenv(name);
  return given ? std::stoul(given) : usual;
}

const std::string ground = "\nplane(offset=-0.7).paint(#9a9)",
                  view = "\ncamera(position=[2, 2.5, 4], target=[0, 0, 0])";

} // namespace

TEST_CASE("random moving scenes look like their frozen equals", "[oracle]") {
  const unsigned first = setting("SDFC_FIRST_SEED", 0);
  for (unsigned seed = first; seed < first + setting("SDFC_SEEDS", 40); ++seed) {
    CAPTURE(seed);
    checkFrozenEqual(MovingSceneMaker(seed).scene(), fmt::format("seed{}", seed), seed % 3 != 0);
  }
}

TEST_CASE("the view reaches as far as this frame's camera needs") {
  const std::string ball = "sphere(0.6).paint(#c63)" + ground;
  checkAt(30, 0, ball + "\ncamera(position=[0.2, 0.6, 1] * (1.2 + time), target=[0, 0, 0], fov=8deg)\nfog()");
  checkAt(0, 0.9,
          ball + "\ncamera(position=[0.2, 0.6, 1] * (1.2 + 50 * amount), target=[0, 0, 0], fov=8deg)");
  checkAt(90, 0,
          "sphere(0.6).translate(time, 0, 0).paint(#c63)" + ground +
              "\ncamera(position=[time, 0.5, 4], target=[time, 0, 0])");
  checkAt(12, 0,
          "box(1).translate(0, 0, -3 * time).paint(#c63)\ncamera(position=[1, 1, 4], target=[0, 0, 0], "
          "fov=50deg)");
}

TEST_CASE("shading keeps to the size that a crowd or a ring has now") {
  checkAt(
      1, 0,
      "union([sphere(0.15).translate((3 * [random(i), 0.3 * random(i, 1), random(i, 2)] - [1.5, 0.5, 1.5]) * "
      "(1 + 40 * smoothstep(5, 9, time))) for i in range(100)]).paint(#c63)" +
          ground + view);
  checkAt(2, 0.05,
          "light(sphere(0.08).translate(0.5 + amount, 0, 0).repeat_radial(3 + floor(time % 4)), 25 * #ddd)" +
              ground + view);
}

TEST_CASE("a member of a crowd that flies far stays in view") {
  // Member 7 goes nearly as far as member 90 will, so it is not one of those that the crowd is sized by.
  for (const std::string flight : {"smoothstep(0, 9, time)", "(time / 9)"}) {
    const std::string scene = fmt::format(
        "fn far(i) = if i == 7 then 90 * {0} else if i == 90 then 99 * max({0} * 4 - 3, 0) * step(20, time) "
        "else 0.1 * sin(time)\n"
        "[sphere(if i == 7 then 0.1 + 0.1 * far(i) else 0.1).translate(random(i), 0.1 "
        "* far(i), -far(i)) for i in range(100)]\n"
        "plane(offset=-0.7).paint(#9a9)\ncamera(position=[0, 1, 4], target=[0, 1, 0])",
        flight);
    const auto seen = [&](const std::string& source) {
      return drawn(shaderOf(source, {.view = View::Silhouette}), 9);
    };
    CAPTURE(flight);
    // Its middle is well above the horizon.
    CHECK(seen(scene).pixels.at(128 * 26 + 64) == seen("let time = 9\n" + scene).pixels.at(128 * 26 + 64));
    CHECK(seen(scene).pixels.at(128 * 26 + 64) != seen(scene).pixels.at(128 * 26));
  }
}

TEST_CASE("a lamp that moves has its colour at the camera's target") {
  checkAt(9, 0, "box(0.5).paint(#ccc)\nlamp(position=[0.5, 1 + time, 1])\nbackground(#000)" + ground + view);
}

TEST_CASE("a camera that enters a solid late sees from inside it") {
  const std::string camera = "\ncamera(position=[0, 0.2, 6 - 4.5 * smoothstep(40, 41, time)], target=[0, 0, "
                             "-1])\nsphere(0.3).paint(#d33)";
  checkAt(50, 0, "box(2, 0.6, 2).paint(material(transmission=1, color=#9df, depth=4))" + camera + ground);
  checkAt(50, 0, "(box(2) - box(1)).paint(#9df)" + camera);
}

TEST_CASE("a brief event leaves no holes, stubs or false shadows") {
  const std::string brief = "let burst = max(1 - 4 * abs(time - 33), 0)\n";
  for (const char* shape : {"box(1, 0.7, 0.01).warp(p => [0, 0, 0.5 * burst * noise(2.5 * p.xy)])",
                            "box(0.04, 0.04, 0.9).rotate_y(burst).repeat([0.35, 0, 0], count=6)",
                            "box(0.5, 0.04, 0.04).rotate_y(burst).translate(0.7, 0, 0).repeat_radial(16)",
                            "torus(0.8, 0.3).scale(1, 1 - 0.92 * burst, 1)"})
    checkAt(33, 0, fmt::format("{}{}.paint(#c63){}{}", brief, shape, ground, view));
}
