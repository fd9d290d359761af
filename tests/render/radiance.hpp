#pragma once
// A scene's linear radiance, from either integrator.

#include "tests/render/gpu.hpp"

namespace sdfc {

/// As sdfview runs it. With no paths, the live picture.
inline sdfview::Shader hostedShaderOf(const std::string& source, int paths, Options options) {
  options.hostBuffers = true;
  options.render = paths > 0 ? Render::Path : Render::Live;
  const Result result = compile({"test.sdf", source}, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  sdfview::useHeadlessContext();
  return sdfview::Shader(result);
}

inline sdfview::FloatImage radianceOf(const std::string& source, int paths, int width = 16, int height = 16,
                                      Options options = {}) {
  options.linear = true;
  return renderLinear(hostedShaderOf(source, paths, options), {width, height, testTime}, {.paths = paths});
}

/// The same as it is displayed.
inline sdfview::Image stillOf(const std::string& source, int paths, int width, int height) {
  return render(hostedShaderOf(source, paths, {}), {width, height, testTime}, {.paths = paths});
}

inline Vec3 colorAt(const sdfview::FloatImage& image, int x, int y) {
  return {image.at(x, y)[0], image.at(x, y)[1], image.at(x, y)[2]};
}

inline Vec3 meanOf(const sdfview::FloatImage& image, int left, int bottom, int width, int height) {
  Vec3 sum(0);
  for (int y = bottom; y < bottom + height; ++y)
    for (int x = left; x < left + width; ++x) sum += colorAt(image, x, y);
  return sum / double(width * height);
}

inline Vec3 meanOf(const sdfview::FloatImage& image) {
  return meanOf(image, 0, 0, image.width, image.height);
}

/// The light along one narrow bundle of rays.
inline Vec3 seenFrom(const std::string& source, const std::string& position, const std::string& target,
                     int paths) {
  return meanOf(radianceOf(
      fmt::format("{}\ncamera(position={}, target={}, fov=0.2deg)", source, position, target), paths));
}

inline void checkColor(Vec3 color, Vec3 expected, double share) {
  for (int i = 0; i < 3; ++i) {
    CAPTURE(i);
    CHECK(color[i] == Approx(expected[i]).epsilon(share).margin(1e-4));
  }
}

/// Lit by nothing but a white background, or by nothing at all.
inline const std::string whiteOut = "\nbackground([1, 1, 1])\nsun(color=#000)",
                         blackOut = "\nbackground(#000)\nsun(color=#000)";

} // namespace sdfc
