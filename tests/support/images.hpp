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

} // namespace sdfc
