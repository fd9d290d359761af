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

FloatImage drawFloatTile(const Shader& shader, const Inputs& inputs, int left, int bottom, int width,
                         int height) {
  const Canvas canvas(width, height, Canvas::Format::Floats);
  canvas.bind(0, height);
  shader.drawImage(inputs, left, bottom);
  FloatImage tile(width, height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, tile.pixels.data());
  return tile;
}

/// Returns the sampling for the Image pass, whose time is nothing beside that of paths.
Sampling drawBuffers(const Shader& shader, const Inputs& inputs, Sampling sampling) {
  const Inputs fine = inputs.resized(inputs.width * sampling.samples, inputs.height * sampling.samples);
  if (!shader.tracesPaths()) {
    shader.drawBuffers(fine);
    return sampling;
  }
  shader.rewind();
  for (int path = 1; path <= sampling.paths; ++path) {
    shader.drawBuffers(fine);
    // Otherwise the driver queues paths far ahead of what the progress shows.
    glFinish();
    if (sampling.progress) sampling.progress(double(path) / sampling.paths);
  }
  sampling.progress = {};
  return sampling;
}

/// Row 0 is the bottom one.
template <class Pixel>
Raster<Pixel> inTiles(const Shader& shader, const Inputs& inputs, const Sampling& sampling,
                      Raster<Pixel> (*draw)(const Shader&, const Inputs&, int, int, int, int)) {
  // Tiles start on even pixels, because derivatives are taken within blocks of two by two.
  const int n = sampling.samples, side = std::max(sampling.tile / n / 2, 1) * 2;
  const Inputs fine = inputs.resized(inputs.width * n, inputs.height * n);
  Raster<Pixel> image(inputs.width, inputs.height);
  double done = 0;
  for (int bottom = 0; bottom < image.height; bottom += side)
    for (int left = 0; left < image.width; left += side) {
      const int width = std::min(side, image.width - left), height = std::min(side, image.height - bottom);
      const Raster<Pixel> tile =
          shrink(draw(shader, fine, left * n, bottom * n, width * n, height * n), width, height);
      for (int y = 0; y < height; ++y) std::copy_n(&tile.at(0, y), width, &image.at(left, bottom + y));
      done += width * height;
      if (sampling.progress) sampling.progress(done / double(image.pixels.size()));
    }
  return image;
}

} // namespace

Image render(const Shader& shader, const Inputs& inputs, const Sampling& sampling) {
  return renderImagePass(shader, inputs, drawBuffers(shader, inputs, sampling));
}

Image renderImagePass(const Shader& shader, const Inputs& inputs, const Sampling& sampling) {
  Image image = inTiles(shader, inputs, sampling, drawTile);
  for (int y = 0; y < image.height / 2; ++y)
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  return image;
}

FloatImage renderLinear(const Shader& shader, const Inputs& inputs, const Sampling& sampling) {
  return inTiles(shader, inputs, drawBuffers(shader, inputs, sampling), drawFloatTile);
}

FloatImage renderFloats(const Shader& shader, const Inputs& inputs) {
  shader.drawBuffers(inputs);
  return drawFloatTile(shader, inputs, 0, 0, inputs.width, inputs.height);
}

} // namespace sdfview
