#pragma once
// Scenes that must look alike, though they share none of the compiler's decisions.

#include "tests/render/gpu.hpp"

namespace sdfc {

inline sdfview::Image smallPictureOf(const std::string& shader) {
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(shader), {64, 36, testTime});
}

/// The share of pixels that are off by more than 12 of 255.
inline double shareOff(const sdfview::Image& a, const sdfview::Image& b) {
  int off = 0;
  for (int y = 0; y < a.height; ++y)
    for (int x = 0; x < a.width; ++x)
      off += std::ranges::any_of(std::array{0, 1, 2},
                                 [&](int i) { return std::abs(a.at(x, y)[i] - b.at(x, y)[i]) > 12; });
  return static_cast<double>(off) / (a.width * a.height);
}

inline void checkAlike(const std::string& a, const std::string& b) {
  CAPTURE(a, b);
  CHECK(shareOff(smallPictureOf(shaderOf(a, {})), smallPictureOf(shaderOf(b, {}))) <= 0.004);
}

inline void checkLikeFrozen(const std::string& source) {
  checkAlike(source, fmt::format("let time = {}\n{}", testTime, source));
}

} // namespace sdfc
