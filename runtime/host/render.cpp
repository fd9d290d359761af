#include "runtime/host/render.hpp"

#include "runtime/host/canvas.hpp"

#include <epoxy/gl.h>

#include <algorithm>

namespace sdfview {
namespace {

/// Upside down, as OpenGL gives it.
Image drawTile(const Shader& shader, const Inputs& inputs, int left, int bottom, int width, int height) {
  const Canvas canvas(width, height);
  canvas.bind(0, height);
  shader.drawImage(inputs, left, bottom);
  Raster<std::array<std::uint8_t, 4>> native(width, height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, native.pixels.data());
  Image tile(width, height);
  std::transform(native.pixels.begin(), native.pixels.end(), tile.pixels.begin(), [](const auto& pixel) {
    return Rgb{pixel[0], pixel[1], pixel[2]};
  });
  return tile;
}

} // namespace

Image render(const Shader& shader, const Inputs& inputs, const Sampling& sampling) {
  shader.drawBuffers(inputs.resized(inputs.width * sampling.samples, inputs.height * sampling.samples));
  return renderImagePass(shader, inputs, sampling);
}

Image renderImagePass(const Shader& shader, const Inputs& inputs, const Sampling& sampling) {
  // Tiles start on even pixels, because derivatives are taken within blocks of two by two.
  const int n = sampling.samples, side = std::max(sampling.tile / n / 2, 1) * 2;
  const Inputs fine = inputs.resized(inputs.width * n, inputs.height * n);
  Image image(inputs.width, inputs.height);
  double done = 0;
  for (int bottom = 0; bottom < image.height; bottom += side)
    for (int left = 0; left < image.width; left += side) {
      const int width = std::min(side, image.width - left), height = std::min(side, image.height - bottom);
      const Image tile =
          shrink(drawTile(shader, fine, left * n, bottom * n, width * n, height * n), width, height);
      for (int y = 0; y < height; ++y)
        std::copy_n(&tile.at(0, y), width, &image.at(left, image.height - 1 - bottom - y));
      done += width * height;
      if (sampling.progress) sampling.progress(done / double(image.pixels.size()));
    }
  return image;
}

FloatImage renderFloats(const Shader& shader, const Inputs& inputs) {
  const Canvas canvas(inputs.width, inputs.height, Canvas::Format::Floats);
  canvas.bind(0, inputs.height);
  shader.draw(inputs);
  FloatImage image(inputs.width, inputs.height);
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_FLOAT, image.pixels.data());
  return image;
}

} // namespace sdfview
