#pragma once

namespace sdfview {

/// An off-screen surface of the current OpenGL context.
class Canvas {
public:
  /// `Halves` are for blending many pictures.
  enum class Format { Bytes, Halves, Floats };
  Canvas(int columns, int rows, Format kind = Format::Bytes);
  Canvas(const Canvas&) = delete;
  ~Canvas();

  /// Sends drawing to these rows, and reading to the canvas.
  void bind(int firstRow, int rows) const;
  /// Stretches the lowest `rows` over the bottom left of the window.
  void present(int rows, int toWidth, int toHeight) const;

  const int width, height;
  const Format format;

private:
  unsigned framebuffer = 0, storage = 0;
};

} // namespace sdfview
