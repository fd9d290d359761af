#pragma once
// Image files, written by another library than the one that reads them.

#include "compiler/primitives/geometry.hpp"

#include <stb_image_write.h>

#include <functional>
#include <string>
#include <vector>

namespace sdfc {

enum class ImageKind { Png, Jpeg, Hdr };

/// `paint` gets the column, and the row from the top. Its parts run from 0 to 1, or for HDR beyond.
inline std::string imageFile(ImageKind kind, int width, int height,
                             const std::function<Vec4(int, int)>& paint) {
  std::vector<float> floats;
  std::vector<unsigned char> bytes;
  for (int i = 0; i < width * height; ++i) {
    const Vec4 color = paint(i % width, i / width);
    for (int part = 0; part < 4; ++part) {
      floats.push_back(static_cast<float>(color[part]));
      bytes.push_back(static_cast<unsigned char>(std::lround(255 * std::min(color[part], 1.0))));
    }
  }
  std::string file;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  if (kind == ImageKind::Png) stbi_write_png_to_func(append, &file, width, height, 4, bytes.data(), 0);
  if (kind == ImageKind::Jpeg) stbi_write_jpg_to_func(append, &file, width, height, 4, bytes.data(), 100);
  if (kind == ImageKind::Hdr) stbi_write_hdr_to_func(append, &file, width, height, 4, floats.data());
  return file;
}

/// Uncompressed, with a channel for each letter, in their alphabetical order. A `tile` of 0 writes scan
/// lines.
inline std::string exrFile(std::string_view channels, int width, int height, int tile,
                           const std::function<float(char, int, int)>& paint) {
  const auto bytes = [](auto... numbers) {
    return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
  };
  std::string file = bytes(20000630, tile > 0 ? 0x202 : 2), list;
  const auto attribute = [&](const std::string& name, const char* type, const std::string& value) {
    file += name + '\0' + type + '\0' + bytes(static_cast<int>(value.size())) + value;
  };
  for (const char channel : channels) list += bytes(channel, '\0', 2, 0, 1, 1);
  attribute("channels", "chlist", list + '\0');
  attribute("compression", "compression", bytes('\0'));
  attribute("lineOrder", "lineOrder", bytes('\0'));
  for (const char* name : {"dataWindow", "displayWindow"})
    attribute(name, "box2i", bytes(0, 0, width - 1, height - 1));
  for (const char* name : {"pixelAspectRatio", "screenWindowWidth"}) attribute(name, "float", bytes(1.0F));
  attribute("screenWindowCenter", "v2f", bytes(0.0F, 0.0F));
  if (tile > 0) attribute("tiles", "tiledesc", bytes(tile, tile, '\0'));
  file += '\0';

  std::vector<std::string> chunks;
  const int across = tile > 0 ? tile : width, down = std::max(tile, 1);
  for (int top = 0; top < height; top += down)
    for (int left = 0; left < width; left += across) {
      std::string pixels;
      for (int y = top; y < std::min(top + down, height); ++y)
        for (const char channel : channels)
          for (int x = left; x < std::min(left + across, width); ++x) pixels += bytes(paint(channel, x, y));
      chunks.push_back((tile > 0 ? bytes(left / tile, top / tile, 0, 0) : bytes(top)) +
                       bytes(static_cast<int>(pixels.size())) + pixels);
    }
  std::string body;
  const std::uint64_t start = file.size() + 8 * chunks.size();
  for (const std::string& chunk : chunks) {
    file += bytes(start + body.size());
    body += chunk;
  }
  return file + body;
}

} // namespace sdfc
