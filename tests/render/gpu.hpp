#pragma once
// Asks a compiled shader about points and rays of the test's choosing.

#include "runtime/host/render.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/probing.hpp"

namespace sdfc {

/// Every test is at this moment.
constexpr double testTime = 1.37;
inline const Instant testInstant{testTime, {0.5, 0.5}};

inline std::string shaderOf(const std::string& source, const Options& options) {
  const Result result = compile({"test.sdf", source}, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  return result.output;
}

inline sdfview::Image pictureOf(const std::string& source, const Options& options, int width = 96,
                                int height = 54) {
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(shaderOf(source, options)), {width, height, testTime});
}

/// How many squares of 2x2 pixels differ clearly in every pixel.
inline int differingPatches(const sdfview::Image& a, const sdfview::Image& b) {
  const auto differs = [&](int x, int y) {
    return std::ranges::any_of(std::array{0, 1, 2},
                               [&](int i) { return std::abs(a.at(x, y)[i] - b.at(x, y)[i]) > 24; });
  };
  int patches = 0;
  for (int y = 1; y < a.height; ++y)
    for (int x = 1; x < a.width; ++x)
      patches += differs(x, y) && differs(x - 1, y) && differs(x, y - 1) && differs(x - 1, y - 1);
  return patches;
}

/// With and without optimization, at most `share` of the pixels differ.
inline void checkSamePicture(const std::string& a, const std::string& b, double share) {
  for (const bool optimize : {false, true}) {
    CAPTURE(a, b, optimize);
    CHECK(differingShare(pictureOf(a, {.optimize = optimize}, 161, 91),
                         pictureOf(b, {.optimize = optimize}, 161, 91)) <= share);
  }
}

/// The shader with another body for `mainImage`, which sets `result` from `xy`.
inline sdfview::Shader withMain(const std::string& shader, const std::string& body) {
  sdfview::useHeadlessContext();
  return sdfview::Shader(
      fmt::format("#define mainImage unusedImage\n{}\n#undef mainImage\nuniform vec3 testPoints[200];\n"
                  "void mainImage(out vec4 result, vec2 xy) {{ {} }}",
                  shader, body));
}

/// `body` sets `result` from the point `p`.
inline std::vector<std::array<float, 4>> valuesAt(const std::string& shader, const std::string& body,
                                                  const std::vector<Vec3>& points) {
  const sdfview::Shader program = withMain(shader, "vec3 p = testPoints[int(xy.x)]; " + body);
  for (std::size_t i = 0; i < points.size(); ++i)
    program.set(fmt::format("testPoints[{}]", i), std::array{points[i].x, points[i].y, points[i].z});
  return renderFloats(program, {int(points.size()), 1, testTime}).pixels;
}

} // namespace sdfc
