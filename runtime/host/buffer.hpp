#pragma once

#include <array>

namespace sdfview {

/// Two textures of RGBA floats that take turns, so that a pass can read what it drew last. Everything here
/// but `bindForReading` changes the bound framebuffer.
class Buffer {
public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  ~Buffer();

  /// Old pixels keep their place from the bottom left, and new ones are zero. Throws `ShaderError`.
  void resize(std::array<int, 2> newSize);
  std::array<int, 2> size() const { return extent; }
  void clear();

  /// Binds what was drawn last to the active texture unit.
  void bindForReading(bool withMipmaps);
  /// Sends drawing to the other texture, which `flip` then makes the one to read.
  void bindForDrawing() const;
  void flip();

private:
  struct Side {
    unsigned texture = 0, framebuffer = 0;
  };
  static void release(const std::array<Side, 2>& old);

  /// The first is the one to read.
  std::array<Side, 2> sides{};
  std::array<int, 2> extent{};
  bool mipmapsFresh = false;
};

} // namespace sdfview
