// The picture of a scene that sets no light, or one of the set-ups.

#include "tests/render/radiance.hpp"
#include "tests/support/pictures.hpp"

#include <glm/gtx/color_space.hpp>

using namespace sdfc;

namespace {

Vec3 shownAt(const sdfview::Image& image, int x, int y) {
  return {image.at(x, y)[0], image.at(x, y)[1], image.at(x, y)[2]};
}

} // namespace

TEST_CASE("the live picture is a preview of the still, from any angle") {
  const std::string things =
      "sphere(0.5).translate(y=0.5).paint(#d33)\n"
      "box(0.3).translate(1, 0.3, 0).paint(material(color=#fc5, metallic=1, roughness=0.3))\n"
      "torus(0.3, 0.1).translate(-1, 0.1, 0).paint(#fff)\n";
  for (const char* lighting : {"", "studio()", "daylight()", "daylight([1, 0.15, 0])"})
    for (const char* floor :
         {"plane().paint(material(color=#6b4226, roughness=0.35))\n", "plane().paint(#eee)\n", ""}) {
      const std::string source =
          things + floor + lighting + "\ncamera(position=[0.6, 1.5, 4], target=[0, 0.4, 0])";
      const sdfview::Shader live = hostedShaderOf(source, 0, {.hostControls = true}),
                            still = hostedShaderOf(source, 16, {.hostControls = true});
      for (int view = 0; view < 8; ++view) {
        CAPTURE(source, view);
        for (const sdfview::Shader* shader : {&live, &still})
          shader->set("viewOrbit",
                      std::array{0.8 * view, std::array{0.0, 0.55, -0.2, 1.1}.at(view % 4), 0.0});
        CHECK(meanError(render(live, {48, 27}), render(still, {48, 27}, {.paths = 16})) < 0.06);
      }
    }
}

TEST_CASE("white is white under the default light, the studio's and daylight") {
  for (const char* lighting : {"", "studio()", "daylight()"}) {
    CAPTURE(lighting);
    const Vec3 top = shownAt(pictureOf(fmt::format("box(1, 0.1, 1).paint(#fff)\n{}", lighting), {}), 48, 24);
    CHECK(minOf(top) > 235);
    CHECK(maxOf(top) - minOf(top) < 8);
  }
}

TEST_CASE("a lone metal has something to reflect, with no dither") {
  for (const double roughness : {0.1, 0.2, 0.4}) {
    CAPTURE(roughness);
    const sdfview::Image image =
        pictureOf(fmt::format("sphere(1).paint(material(color=#fff, metallic=1, roughness={}))\n"
                              "sphere(0.5).translate(1, 0, 1.4).paint(#000)\n"
                              "camera(position=[0, 0, 5], target=[0, 0, 0], fov=14deg)",
                              roughness),
                  {.antialias = 1}, 100, 100);
    int bright = 0, specks = 0;
    for (int y = 1; y < 99; ++y)
      for (int x = 1; x < 99; ++x) {
        const auto over = [&](int across, int down) {
          return image.at(x, y)[1] - image.at(x + across, y + down)[1];
        };
        bright += image.at(x, y)[1] > 190;
        const auto [least, most] = std::minmax({over(1, 0), over(-1, 0), over(0, 1), over(0, -1)});
        specks += least > 8 || most < -8;
      }
    CHECK(bright > 300);
    CHECK(specks < 5);
  }
}

TEST_CASE("a highlight keeps its hue as it goes to white") {
  const auto hueOf = [](double strength) {
    const std::string source = fmt::format("light(plane(), {} * [1, 0.3, 0.02])\n"
                                           "camera(position=[0, 1, 0.1], target=[0, 0, 0])",
                                           strength);
    return glm::hsvColor(glm::vec3(shownAt(pictureOf(source, {}, 8, 8), 4, 4))).x;
  };
  for (const double strength : {2, 5, 12}) CHECK(hueOf(strength) == Approx(hueOf(0.7)).margin(3));
}

TEST_CASE("the studio's floor gives way to its backdrop, and what stands far off stays") {
  const std::string stage = "sphere(0.5).translate(y=0.5).paint(#0f0)\nplane().paint(#fff)\n";
  const sdfview::Image image = pictureOf(stage, {});
  CHECK(image.at(48, 0)[0] < 140);
  CHECK(image.at(5, 53)[0] > 230);
  const sdfview::Image far = pictureOf(
      stage + "sphere(1).translate(0, 3, -14).paint(#f00)\ncamera(position=[0, 3, 3], target=[0, 3, 0])", {});
  CHECK(far.at(48, 27)[0] > 2 * far.at(48, 27)[2]);
}
