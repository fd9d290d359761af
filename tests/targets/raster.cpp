#include "compiler/sdfc.hpp"
#include "runtime/host/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folder.hpp"
#include "tests/targets/hosts.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

using glm::vec3, glm::vec4;

std::string vertexShaderFor(const std::array<vec4, 3>& corners, const std::string& index) {
  const auto text = [&](int i) {
    return fmt::format("vec4({}, {}, {}, {})", corners[i].x, corners[i].y, corners[i].z, corners[i].w);
  };
  return fmt::format("void main() {{ gl_Position = vec4[]({}, {}, {})[{}]; }}", text(0), text(1), text(2),
                     index);
}

namespace {

/// The channel that each thing shows in.
enum Seen { Sphere, Triangle, Sky };

const std::string scene = "param radius = 0.5 in [0, 2]\nsphere(radius).translate(0, time, "
                          "0).paint(material(color=#000, emission=#f00))\nbackground(#00f)";
const vec3 centre(0, 0.25, 0), eye(1.5, 1, 4);
const std::array<vec3, 3> corners{{{-1.6, -1.2, 1.6}, {1.6, -1.2, 0.6}, {0, 1.8, -0.9}}};

Seen firstOnRay(vec3 origin, vec3 direction) {
  const float middle = glm::dot(centre - origin, direction),
              miss = glm::distance(origin + middle * direction, centre);
  const float sphere = miss < 1 ? middle - std::sqrt(1 - miss * miss) : INFINITY;
  const vec3 hit = glm::inverse(glm::mat3(corners[1] - corners[0], corners[2] - corners[0], -direction)) *
                   (origin - corners[0]);
  if (hit.x > 0 && hit.y > 0 && hit.x + hit.y < 1 && hit.z < sphere) return Triangle;
  return miss < 1 ? Sphere : Sky;
}

void checkOcclusion(sdfc::Target target, sdfview::Image (*draw)(const HostFrame&),
                    const glm::mat4& projection, bool ortho) {
  // The hosts set the radius to 1, where it is a uniform.
  const bool asUniform = GENERATE(false, true);
  const sdfc::Result result = sdfc::compile(
      {"scene.sdf", scene},
      {.target = target, .defines = {{"radius", asUniform ? "0.5" : "1"}}, .uniformParams = asUniform});
  REQUIRE(result.ok);
  HostFrame frame{result.output, glm::lookAt(eye, vec3(0), vec3(0, 1, 0)), projection, centre.y};
  for (int i = 0; i < 3; ++i) frame.triangle[i] = projection * frame.view * vec4(corners[i], 1);
  const sdfview::Image image = draw(frame);

  constexpr int side = HostFrame::size - HostFrame::margin;
  const glm::mat3 toWorld = glm::transpose(glm::mat3(frame.view));
  std::array<int, 3> counts{};
  int wrong = 0;
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      const vec3 across = toWorld * vec3(((2.0 * x + 1) / side - 1) / projection[0][0],
                                         ((2.0 * y + 1) / side - 1) / projection[1][1], 0);
      const Seen expected = ortho ? firstOnRay(eye + across, -toWorld[2])
                                  : firstOnRay(eye, glm::normalize(across - toWorld[2]));
      const sdfview::Rgb pixel = image.at(x + HostFrame::margin, y + HostFrame::margin);
      wrong += pixel[expected] < 100 + std::max(pixel[(expected + 1) % 3], pixel[(expected + 2) % 3]);
      ++counts[expected];
    }
  CAPTURE(ortho, counts);
  CHECK(std::min({counts[Sphere], counts[Triangle], counts[Sky]}) > 500);
  CHECK(wrong < 40);
}

} // namespace

TEST_CASE("with the glsl target, a sphere and a triangle through it hide each other") {
  checkOcclusion(sdfc::Target::Glsl, drawWithOpenGl, glm::perspective(0.8F, 1.0F, 0.1F, 50.0F), false);
  checkOcclusion(sdfc::Target::Glsl, drawWithOpenGl, glm::infinitePerspective(0.8F, 1.0F, 0.01F), false);
  checkOcclusion(sdfc::Target::Glsl, drawWithOpenGl, glm::ortho(-2.0F, 2.0F, -1.5F, 1.5F, 0.1F, 20.0F), true);
}

TEST_CASE("with the spirv target, they do so on Vulkan") {
  const glm::mat4 yDown = glm::scale(glm::mat4(1), vec3(1, -1, 1));
  checkOcclusion(sdfc::Target::Spirv, drawWithVulkan, yDown * glm::perspectiveZO(0.8F, 1.0F, 0.1F, 50.0F),
                 false);
  checkOcclusion(sdfc::Target::Spirv, drawWithVulkan,
                 yDown * glm::orthoZO(-2.0F, 2.0F, -1.5F, 1.5F, 0.1F, 20.0F), true);
}

TEST_CASE("a 2D scene fills the viewport, the right way up, with OpenGL and with Vulkan") {
  for (const sdfc::Target target : {sdfc::Target::Glsl, sdfc::Target::Spirv}) {
    const bool isVulkan = target == sdfc::Target::Spirv;
    const sdfc::Result result = sdfc::compile(
        {"s.sdf", "rect(1).translate(1, 1).paint(#f00)\nbackground(#00f)\ncamera(target=[0, 0], height=2)"},
        {.target = target});
    const sdfview::Image image = (isVulkan ? drawWithVulkan : drawWithOpenGl)({result.output});
    CHECK(image.at(58, isVulkan ? 54 : 58) == sdfview::Rgb{255, 0, 0});
    CHECK(image.at(58, isVulkan ? 58 : 54) == sdfview::Rgb{0, 0, 255});
    CHECK(image.at(54, isVulkan ? 54 : 58) == sdfview::Rgb{0, 0, 255});
  }
}

TEST_CASE("every example is valid SPIR-V and valid desktop GLSL") {
  const TemporaryFolder folder;
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".sdf") continue;
    CAPTURE(entry.path());
    const sdfc::Result module = sdfc::compile({entry.path()}, {.target = sdfc::Target::Spirv});
    REQUIRE(module.ok);
    CHECK(
        sdfview::Process({"spirv-val", "--target-env", "vulkan1.0", folder.write("scene.spv", module.output)})
            .wait() == 0);
    CHECK_NOTHROW(linkWithOpenGl(sdfc::compile({entry.path()}, {.target = sdfc::Target::Glsl}).output));
  }
}
