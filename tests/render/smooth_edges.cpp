// The default's edges, against many rays a pixel.

#include "tests/render/radiance.hpp"
#include "tests/support/pictures.hpp"

using namespace sdfc;

namespace {

constexpr int width = 161, height = 91;
const std::string frontal = "\ncamera(position=[0, 0, 5], target=[0, 0, 0])\nbackground(#234)\n";

int countOf(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size()) ++count;
  return count;
}

} // namespace

TEST_CASE("silhouettes, creases, shadows and reflections are smooth by default") {
  for (const std::string& source : {
           "torus(1, 0.2).rotate(1, 0, 0.3).paint(#fff)" + frontal + "sun()",
           "box(4).rotate(0.6, 0.7, 0.1).translate(z=-6.2).paint(#fff)" + frontal +
               "sun(direction=[1, 0.1, 0.3])",
           "plane(normal=[0, 0, 1]).paint(#fff)\ntorus(1, 0.2).translate(0, 4, 4)" + frontal +
               "sun(direction=[0, 1, 1], softness=0)",
           "plane(normal=[0, 0, 1]).paint(material(reflect=1))\nbox_frame(1.5, 0.3).rotate(1, 1, "
           "1).translate(z=9).paint(#fff)" +
               frontal + "sun(direction=[0, 1, -1], color=#fff)\nquality(shadow_steps=0)",
       }) {
    CAPTURE(source);
    const auto with = [&](int antialias) {
      return pictureOf(source, {.antialias = antialias}, width, height);
    };
    const sdfview::Image truth = with(4);
    const double plain = rmsError(with(1), truth);
    CHECK(plain > 0.004);
    CHECK(rmsError(with(0), truth) < 0.55 * plain);
  }
}

TEST_CASE("smoothing adds no copy of the scene, leaves gradients alone, and is off on a slow device") {
  const std::string source = "sphere(1)\nplane(offset=-1)", shader = shaderOf(source, {});
  CHECK(countOf(shader, "render(") == 2);
  const std::string sky = "sphere(0.01).translate(y=9)\ncamera(position=[0, 0, 5], target=[0, 0, 0])\n"
                          "background(d => 0.4 + d * [0.6, 1, 0])";
  CHECK(differingShare(pictureOf(sky, {}, 64, 36), pictureOf(sky, {.antialias = 1}, 64, 36), 1) == 0);

  const auto drawn = [](const std::string& code) { return render(sdfview::Shader(code), {width, height}); };
  const sdfview::Image oneRay = drawn(shaderOf(source, {.antialias = 1}));
  CHECK(differingShare(drawn("#undef HW_PERFORMANCE\n#define HW_PERFORMANCE 0\n" + shader), oneRay, 1) == 0);
  CHECK(drawn("#undef HW_PERFORMANCE\n" + shader).pixels == drawn(shader).pixels);
  CHECK(differingShare(drawn(shader), oneRay) > 0.005);
}

TEST_CASE("tabs go on improving a picture at rest, and start again when the view changes") {
  const std::string source = "box_frame(1, 0.02).paint(#fff)\nsun()\nbackground(#000)";
  sdfview::useHeadlessContext();
  const sdfview::Shader tabs(compile({"test.sdf", source}, {.target = Target::Tabs}));
  sdfview::Inputs inputs{width, height};
  const sdfview::Image truth = pictureOf(source, {.antialias = 8}, width, height),
                       first = render(tabs, inputs);
  CHECK(differingShare(first, pictureOf(source, {}, width, height), 1) == 0);
  for (inputs.frame = 1; inputs.frame < 100; ++inputs.frame) tabs.drawBuffers(inputs);
  CHECK(rmsError(render(tabs, inputs), truth) < 0.3 * rmsError(first, truth));

  inputs.mouse = {20, 30, 1, 1};
  inputs.frame = 101;
  CHECK(differingShare(render(tabs, inputs), render(sdfview::Shader(shaderOf(source, {})), inputs), 1) == 0);
}
