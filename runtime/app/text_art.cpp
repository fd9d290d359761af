#include "runtime/app/text_art.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfview {
namespace {

double brightness(const Rgb& pixel) {
  return (0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]) / 255;
}

} // namespace

std::string asCharacters(const Image& image, const Image* mask) {
  // With a mask, blank is kept for the sky, so that a shape's dark side still has its outline.
  const std::string_view ramp = std::string_view(" .,-~:;=!*#$@").substr(mask ? 1 : 0);
  const auto drawn = [&](int x, int y) { return !mask || brightness(mask->at(x, y)) > 0.7; };

  std::vector<double> levels;
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x)
      if (drawn(x, y)) levels.push_back(brightness(image.at(x, y)));
  std::sort(levels.begin(), levels.end());
  double dark = 0, light = 1;
  if (const std::size_t outliers = levels.size() / 50;
      !levels.empty() && levels.rbegin()[outliers] - levels[outliers] > 0.1) {
    dark = levels[outliers];
    light = levels.rbegin()[outliers];
  }

  std::string text;
  for (int y = 0; y < image.height; ++y, text += '\n')
    for (int x = 0; x < image.width; ++x) {
      const double level = std::clamp((brightness(image.at(x, y)) - dark) / (light - dark), 0.0, 0.999);
      text += drawn(x, y) ? ramp[std::size_t(level * double(ramp.size()))] : ' ';
    }
  return text;
}

std::string asHalfBlocks(const Image& image) {
  std::string text;
  for (int y = 0; y + 1 < image.height; y += 2, text += "\x1b[0m\n")
    for (int x = 0; x < image.width; ++x) {
      for (const int half : {0, 1})
        if (const Rgb& color = image.at(x, y + half); x == 0 || color != image.at(x - 1, y + half))
          text += fmt::format("\x1b[{};2;{};{};{}m", half == 0 ? 38 : 48, color[0], color[1], color[2]);
      text += "▀";
    }
  return text;
}

} // namespace sdfview
