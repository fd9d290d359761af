#pragma once
// An image in few enough words to stand in a shader's code. As in BC7, each block has two colours, and says
// for each texel how far it is from the first to the second. A block is one `uvec4`.

#include "compiler/image/bitmap.hpp"

#include <memory>

namespace sdfc {

/// How a colour becomes a word.
struct ColorCode {
  /// What is spaced evenly: the values, their sRGB, or the logarithm of one more than each over `knee`.
  enum class Curve : std::uint8_t { Straight, Srgb, Logarithm };
  Curve curve = Curve::Straight;
  double knee = 1;
  /// On that curve, a part is `low + unit * (word >> shift & mask)`.
  glm::uvec4 shift{0}, mask{0};
  Vec4 low{0}, unit{0};
};

struct PackedBitmap {
  /// What the words give back.
  std::shared_ptr<const Bitmap> shown;
  ColorCode colors;
  Int2 block{0};
  int bitsPerTexel = 0;
  /// The first block of each level.
  std::vector<int> starts;
  std::vector<std::uint32_t> words;
};

/// The most blocks that an image can use.
std::size_t blocksWanted(const Bitmap& image);

/// Scaled down, if it would not fit otherwise.
PackedBitmap packBitmap(const Bitmap& image, std::size_t mostBlocks);

} // namespace sdfc
