#include "runtime/host/image.hpp"

#include "compiler/source/write_file.hpp"
#include "runtime/host/files.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tinyexr.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

namespace sdfview {
namespace {

bool differ(const Rgb& a, const Rgb& b, int threshold) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}) > threshold;
}

void requireSameSize(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height)
    throw std::runtime_error(
        fmt::format("the pictures differ in size: {}x{} and {}x{}", a.width, a.height, b.width, b.height));
}

Rgb average(const Image& image, int left, int right, int top, int bottom) {
  static const auto linear = [] {
    std::array<float, 256> table{};
    for (int i = 0; i < 256; ++i) table[i] = glm::convertSRGBToLinear(glm::vec3(float(i) / 255)).x;
    return table;
  }();
  glm::vec3 sum(0);
  for (int y = top; y < bottom; ++y)
    for (int x = left; x < right; ++x)
      for (int channel = 0; channel < 3; ++channel) sum[channel] += linear[image.at(x, y)[channel]];
  const glm::vec3 encoded = glm::convertLinearToSRGB(sum / float((right - left) * (bottom - top)));
  Rgb mean{};
  for (int channel = 0; channel < 3; ++channel) mean[channel] = std::lround(255 * encoded[channel]);
  return mean;
}

template <class Pixel>
void writeBytesAsPng(const std::filesystem::path& path, const Raster<Pixel>& image) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  if (!stbi_write_png_to_func(append, &bytes, image.width, image.height, sizeof(Pixel), image.pixels.data(),
                              0))
    throw std::bad_alloc();
  sdfc::writeFile(path, bytes);
}

} // namespace

Image readPng(const std::filesystem::path& path) {
  const std::string bytes = readFile(path);
  int width = 0, height = 0;
  stbi_uc* data = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()),
                                        &width, &height, nullptr, 3);
  if (!data) throw std::runtime_error(fmt::format("`{}` is not a whole PNG picture", path.string()));
  Image image(width, height);
  std::memcpy(image.pixels.data(), data, image.pixels.size() * sizeof(Rgb));
  stbi_image_free(data);
  return image;
}

void writePng(const std::filesystem::path& path, const Image& image) { writeBytesAsPng(path, image); }

void writePng(const std::filesystem::path& path, const FloatImage& image) {
  Raster<std::array<std::uint8_t, 4>> bytes(image.width, image.height);
  const auto byteOf = [](float share) {
    return std::uint8_t(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
  };
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x)
      if (const auto [r, g, b, a] = image.at(x, image.height - 1 - y); byteOf(a) > 0)
        bytes.at(x, y) = {byteOf(r / a), byteOf(g / a), byteOf(b / a), byteOf(a)};
  writeBytesAsPng(path, bytes);
}

void writeExr(const std::filesystem::path& path, const FloatImage& image, bool hasAlpha) {
  // Readers expect the channels in the order of their names.
  std::vector<EXRChannelInfo> channels{{"A"}, {"B"}, {"G"}, {"R"}};
  if (!hasAlpha) channels.erase(channels.begin());
  const int count = int(channels.size());
  std::vector<int> types(count, TINYEXR_PIXELTYPE_FLOAT);
  std::vector<std::vector<float>> planes(count);
  std::vector<unsigned char*> starts(count);
  for (int i = 0; i < count; ++i) {
    for (int y = image.height - 1; y >= 0; --y)
      for (int x = 0; x < image.width; ++x) planes[i].push_back(image.at(x, y)[count - 1 - i]);
    starts[i] = reinterpret_cast<unsigned char*>(planes[i].data());
  }
  EXRHeader header{};
  header.num_channels = count;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  const EXRImage whole{
      .images = starts.data(), .width = image.width, .height = image.height, .num_channels = count};
  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&whole, &header, &bytes, nullptr);
  if (size == 0) throw std::bad_alloc();
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  sdfc::writeFile(path, {reinterpret_cast<const char*>(bytes), size});
}

FloatImage shrink(const FloatImage& image, int width, int height) {
  const int n = image.width / width;
  FloatImage small(width, height);
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x)
      for (int channel = 0; channel < 4; ++channel)
        small.at(x / n, y / n)[channel] += image.at(x, y)[channel] / float(n * n);
  return small;
}

Image shrink(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  Image small(width, height);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      small.at(x, y) = average(image, x * image.width / width, (x + 1) * image.width / width,
                               y * image.height / height, (y + 1) * image.height / height);
  return small;
}

double differingShare(const Image& a, const Image& b, int threshold) {
  requireSameSize(a, b);
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) count += differ(a.pixels[i], b.pixels[i], threshold);
  return double(count) / double(a.pixels.size());
}

Image markDifferences(const Image& a, const Image& b, int threshold) {
  requireSameSize(a, b);
  Image marked = a;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgb& pixel = a.pixels[i];
    const std::uint8_t grey = (pixel[0] + pixel[1] + pixel[2]) / 6;
    marked.pixels[i] = differ(pixel, b.pixels[i], threshold) ? Rgb{255, 0, 0} : Rgb{grey, grey, grey};
  }
  return marked;
}

} // namespace sdfview
