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
