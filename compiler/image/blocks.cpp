#include "compiler/image/blocks.hpp"

namespace sdfc {
namespace {

using Curve = ColorCode::Curve;

struct Layout {
  Int2 block;
  int bitsPerTexel;
};
/// The first loses nothing, since each of its texels is one of the two colours.
constexpr Layout exact{{2, 1}, 2}, fine{{4, 4}, 4}, coarse{{8, 4}, 2};
/// An image that takes no more than this many blocks is kept exactly.
constexpr std::size_t fewBlocks = 800;

Int2 blocksAcross(Int2 size, const Layout& layout) { return (size + layout.block - 1) / layout.block; }

std::size_t blocksIn(Int2 size, const Layout& layout) {
  const Int2 across = blocksAcross(size, layout);
  return across.x * across.y + (size == Int2(1) ? 0 : blocksIn(glm::max(size / 2, 1), layout));
}

Vec4 curved(const ColorCode& code, Vec4 value) {
  if (code.curve == Curve::Srgb) return {srgbFromLinear(value), value.w};
  return code.curve == Curve::Logarithm ? Vec4(glm::log2(Vec3(value) / code.knee + 1.0), value.w) : value;
}

Vec4 straightened(const ColorCode& code, Vec4 value) {
  if (code.curve == Curve::Srgb) return {linearFromSrgb(value), value.w};
  return code.curve == Curve::Logarithm ? Vec4((glm::exp2(Vec3(value)) - 1.0) * code.knee, value.w) : value;
}

bool isGrey(const Bitmap& image) {
  for (int y = 0; y < image.size().y; ++y)
    for (int x = 0; x < image.size().x; ++x)
      if (const Vec4 value = image.texel({x, y}); maxOf(value) - minOf(value) > 1e-6) return false;
  return true;
}

ColorCode codeFor(const Bitmap& image) {
  const auto& [low, high] = image.range();
  const bool isOpaque = low.w == high.w;
  ColorCode code;
  if (image.content == Bitmap::Content::Picture)
    code.curve = maxOf(high) > 1 ? Curve::Logarithm : Curve::Srgb;
  code.knee = std::max(maxOf(image.texel({0, 0}, image.levelCount() - 1)) / 50, 1e-9);
  const glm::uvec4 bits = isGrey(image) ? glm::uvec4(16)
                          : isOpaque    ? glm::uvec4(11, 11, 10, 0)
                                        : glm::uvec4(8);
  code.shift = bits.x == 16 ? glm::uvec4(0, 0, 0, 16) : glm::uvec4(0, bits.x, 2 * bits.x, 24);
  code.mask = (glm::uvec4(1) << bits) - 1U;
  const Vec4 first = curved(code, low), last = curved(code, high);
  code.low = {Vec3(minOf(first)), first.w};
  code.unit = (Vec4(Vec3(maxOf(last)), last.w) - code.low) / glm::max(Vec4(code.mask), 1.0);
  return code;
}

class BlockCoder {
public:
  BlockCoder(const ColorCode& colors, const Layout& chosen)
      : code(colors), layout(chosen), steps((1 << chosen.bitsPerTexel) - 1) {}

  /// Replaces the texels by what the words give back.
  std::array<std::uint32_t, 4> encode(std::vector<Vec4>& texels) const {
    for (Vec4& texel : texels) texel = curved(code, texel);
    Ends ends = farthestPair(texels);
    // Moving the ends of a logarithm would change how much light a sun gives.
    for (int round = 0; round < 3 && code.curve != Curve::Logarithm; ++round) ends = refitted(ends, texels);
    std::array<std::uint32_t, 4> words{wordOf(ends[0]), wordOf(ends[1])};
    ends = {colorOf(words[0]), colorOf(words[1])};
    for (std::size_t i = 0; i < texels.size(); ++i) {
      const double step = stepOf(texels[i], ends);
      const std::size_t bit = i * layout.bitsPerTexel;
      words.at(2 + bit / 32) |= static_cast<std::uint32_t>(step) << bit % 32;
      texels[i] = straightened(code, glm::mix(ends[0], ends[1], step / steps));
    }
    return words;
  }

private:
  using Ends = std::array<Vec4, 2>;

  static Ends farthestPair(const std::vector<Vec4>& texels) {
    Ends ends{texels[0], texels[0]};
    for (const int end : {0, 1, 0})
      ends.at(end) = std::ranges::max(
          texels, {}, [&](const Vec4& texel) { return glm::distance(texel, ends.at(1 - end)); });
    return ends;
  }

  double stepOf(Vec4 texel, const Ends& ends) const {
    const Vec4 line = ends[1] - ends[0];
    return std::round(steps *
                      std::clamp(glm::dot(texel - ends[0], line) / (glm::dot(line, line) + 1e-30), 0.0, 1.0));
  }

  /// By least squares, with each texel kept at its step.
  Ends refitted(const Ends& ends, const std::vector<Vec4>& texels) const {
    const auto count = static_cast<double>(texels.size());
    double sum = 0, squares = 0;
    Vec4 total(0), moment(0);
    for (const Vec4& texel : texels) {
      const double t = stepOf(texel, ends) / steps;
      sum += t, squares += t * t;
      total += texel, moment += t * texel;
    }
    const double spread = count * squares - sum * sum;
    if (spread < 1e-9) return ends;
    const Vec4 line = (count * moment - sum * total) / spread, first = (total - sum * line) / count;
    return {first, first + line};
  }

  std::uint32_t wordOf(Vec4 color) const {
    const glm::uvec4 parts = glm::uvec4(glm::clamp((color - code.low) / glm::max(code.unit, 1e-300) + 0.5,
                                                   Vec4(0), Vec4(code.mask)))
                             << code.shift;
    return parts.x | parts.w | (code.shift.y > 0 ? parts.y | parts.z : 0);
  }
  Vec4 colorOf(std::uint32_t word) const {
    return code.low + code.unit * Vec4(glm::uvec4(word) >> code.shift & code.mask);
  }

  const ColorCode& code;
  Layout layout;
  double steps;
};

Layout layoutFor(const Bitmap& image, std::size_t mostBlocks) {
  if (blocksIn(image.size(), exact) <= std::min(mostBlocks, fewBlocks)) return exact;
  // Four shades a block would terrace a height, and band a sky.
  const bool needsShades = image.content == Bitmap::Content::Data || maxOf(image.range().high) > 1;
  return needsShades || blocksIn(image.size(), fine) <= mostBlocks ? fine : coarse;
}

Int2 largestWithin(Int2 whole, const Layout& layout, std::size_t mostBlocks) {
  const int longest = std::max(whole.x, whole.y);
  for (int side = longest;; --side) {
    const Int2 size = glm::max((whole * side + longest / 2) / longest, 1);
    if (side == 1 || blocksIn(size, layout) <= mostBlocks) return size;
  }
}

} // namespace

std::size_t blocksWanted(const Bitmap& image) { return blocksIn(image.size(), layoutFor(image, SIZE_MAX)); }

PackedBitmap packBitmap(const Bitmap& image, std::size_t mostBlocks) {
  const Layout layout = layoutFor(image, mostBlocks);
  const Bitmap source = image.resampled(largestWithin(image.size(), layout, mostBlocks));
  PackedBitmap packed{.colors = codeFor(source), .block = layout.block, .bitsPerTexel = layout.bitsPerTexel};
  const BlockCoder coder(packed.colors, layout);
  std::vector<std::vector<Vec4>> finest;
  for (int level = 0; level < source.levelCount(); ++level) {
    packed.starts.push_back(static_cast<int>(packed.words.size() / 4));
    const Int2 size = source.size(level), across = blocksAcross(size, layout);
    for (int block = 0; block < across.x * across.y; ++block) {
      const Int2 corner = Int2(block % across.x, block / across.x) * layout.block;
      std::vector<Vec4> texels(layout.block.x * layout.block.y);
      for (int i = 0; i < std::ssize(texels); ++i)
        texels[i] =
            source.texel(glm::min(corner + Int2(i % layout.block.x, i / layout.block.x), size - 1), level);
      std::ranges::copy(coder.encode(texels), std::back_inserter(packed.words));
      if (level == 0) finest.push_back(std::move(texels));
    }
  }
  const auto decoded = [&](Int2 at) {
    const Int2 block = at / layout.block, within = at % layout.block;
    return finest[block.y * blocksAcross(source.size(), layout).x + block.x]
                 [within.y * layout.block.x + within.x];
  };
  packed.shown =
      std::make_shared<const Bitmap>(Bitmap::Format::Float32, source.size(), decoded, Bitmap::Content::Data);
  return packed;
}

} // namespace sdfc
