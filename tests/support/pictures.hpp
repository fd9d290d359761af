#pragma once
// How far two pictures of one size are apart, as displayed, where black and white are 1 apart.

#include "runtime/host/image.hpp"

#include <cmath>

namespace sdfview {

inline double meanPowerOfError(const Image& a, const Image& b, double power) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    for (int channel = 0; channel < 3; ++channel)
      sum += std::pow(std::abs(a.pixels[i].at(channel) - b.pixels.at(i).at(channel)) / 255.0, power);
  return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

inline double meanError(const Image& a, const Image& b) { return meanPowerOfError(a, b, 1); }
inline double rmsError(const Image& a, const Image& b) { return std::sqrt(meanPowerOfError(a, b, 2)); }

} // namespace sdfview
