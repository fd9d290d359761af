#pragma once

#include "compiler/primitives/primitive.hpp"
#include "compiler/sdfc.hpp"

namespace sdfc {

using Int2 = glm::ivec2;

/// What an image shows beyond its edges. A panorama repeats across, and not up or down.
enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror, Clear, Panorama };

Vec3 linearFromSrgb(Vec3 encoded);
Vec3 srgbFromLinear(Vec3 linear);

/// Where a panorama has a direction, and the other way.
Vec2 panoramaPlace(Vec3 direction);
Vec3 panoramaDirection(Vec2 place);

/// An image and its mipmaps, as a driver takes them. Row 0 is the bottom one, and colours are not multiplied
/// by alpha.
class Bitmap {
public:
  using Format = ImageTexture::Format;
  using Bytes = std::vector<unsigned char>;
  using Painter = std::function<Vec4(Int2 texel)>;

  /// In a picture, what is clear takes the colour of what is near, so that filtering draws no fringe. The
  /// parts of data have nothing to do with each other.
  enum class Content : std::uint8_t { Picture, Data };

  Bitmap(Format stored, Int2 size, Bytes finest, Content held);
  Bitmap(Format stored, Int2 size, const Painter& paint, Content held);

  static std::size_t bytesPerTexel(Format format) { return format == Format::Float32 ? 16 : 4; }
  Int2 size(int level = 0) const { return glm::max(full >> level, 1); }
  int levelCount() const { return static_cast<int>(levels.size()); }
  Vec4 texel(Int2 at, int level = 0) const;
  /// Bilinear, as `imageLevel` in image.glsl.
  Vec4 at(Vec2 uv, Wrap wrap, int level = 0) const;
  /// Each texel is the mean of the area that it covers.
  Bitmap resampled(Int2 newSize) const;
  ImageTexture texture() const { return {.format = format, .size = {full.x, full.y}, .levels = levels}; }

  const ArgumentRange& range() const { return extremes; }
  /// For each part, the most that `at` changes over a unit of uv, or over a radian of a panorama.
  Vec4 slope(Wrap wrap) const;

  Format format;
  Content content;

private:
  Vec4 meanOver(Int2 at, Int2 ofSize, int level) const;
  void put(Int2 at, int level, Vec4 value);
  void addLevels();
  void colorWhatIsClear();

  Int2 full;
  std::vector<Bytes> levels;
  ArgumentRange extremes;
};

} // namespace sdfc
