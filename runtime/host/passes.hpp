#pragma once
// A shader's passes and what each one reads, before any of it reaches the driver.

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace sdfc {
struct ImageTexture;
struct Result;
} // namespace sdfc

namespace sdfview {

constexpr int channelCount = 4, bufferCount = 4;

struct Channel {
  enum class Source { None, Buffer, Keyboard, Sound, Picture };
  enum class Filter { Nearest, Linear, Mipmap };
  Source source = Source::None;
  /// From 0 for Buffer A.
  int buffer = 0;
  Filter filter = Filter::Nearest;
  bool repeats = false;
};

struct Pass {
  /// The tab that errors cite, or empty where the shader has only one.
  std::string name;
  std::string code;
  std::array<Channel, channelCount> channels{};
  /// Of the buffer that it draws. Without one, the buffer follows the canvas.
  std::optional<std::array<int, 2>> size;
  /// It then has a texel for each square of this many pixels a side.
  int tile = 1;
  /// Whether it reads its last frame only to save work, so that any frame can be its first.
  bool onlyCaches = false;
};

struct Passes {
  /// Put before the code of each pass.
  std::string common;
  /// A to D, which are drawn in that order.
  std::array<std::optional<Pass>, bufferCount> buffers;
  Pass image;
  /// Whether each drawing of the buffers adds a path to each pixel.
  bool tracesPaths = false;
};

/// "Buffer A" for 0.
std::string bufferName(int buffer);

/// The result's tabs if it has any, and otherwise its buffers and its output.
Passes passesOf(const sdfc::Result& result);

} // namespace sdfview
