#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace sdfview {

template <class Pixel>
struct Raster {
  Raster() = default;
  Raster(int columns, int rows) : width(columns), height(rows), pixels(std::size_t(columns) * rows) {}

  Pixel& at(int x, int y) { return pixels[std::size_t(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[std::size_t(y) * width + x]; }

  int width = 0, height = 0;
  std::vector<Pixel> pixels;
};

using Rgb = std::array<std::uint8_t, 3>;
/// Display colours. Row 0 is the top one, as in a file.
using Image = Raster<Rgb>;
/// A shader's raw results. Row 0 is the bottom one, so that `at(x, y)` is the pixel at `fragCoord`.
using FloatImage = Raster<std::array<float, 4>>;

Image readPng(const std::filesystem::path& path);
void writePng(const std::filesystem::path& path, const Image& image);
/// With alpha, from display colours that are multiplied by it.
void writePng(const std::filesystem::path& path, const FloatImage& image);
/// RGB or RGBA, in 32-bit floats.
void writeExr(const std::filesystem::path& path, const FloatImage& image, bool hasAlpha = false);

/// Averages in linear light. Neither side may grow.
Image shrink(const Image& image, int width, int height);
/// By a whole factor.
FloatImage shrink(const FloatImage& image, int width, int height);

constexpr int visibleDifference = 8;

/// The share of pixels, from 0 to 1, in which some channel differs by more than `threshold` of 255.
double differingShare(const Image& a, const Image& b, int threshold = visibleDifference);
/// `a` in dim grey, with those pixels in red.
Image markDifferences(const Image& a, const Image& b, int threshold = visibleDifference);

} // namespace sdfview
