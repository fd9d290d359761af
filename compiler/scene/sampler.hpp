#pragma once

#include "compiler/image/blocks.hpp"
#include "compiler/source/span.hpp"

namespace sdfc {

/// What an `Op::Sample` reads.
struct Sampler {
  /// The first three give a colour with alpha. The others take a number and give one, from 0 to 1.
  enum class Kind : std::uint8_t { Image, Drawing, Channel, Spectrum, Waveform, Keyboard };
  Kind kind = Kind::Image;
  /// Its function in the shader. Those that share a bitmap share `bitmapName`, and `file` is as it was
  /// written.
  std::string name, bitmapName, file;
  Span span;
  Wrap wrap = Wrap::Clamp;
  int channel = 0;
  /// An image as the shader has it, or what stands in for a channel.
  std::shared_ptr<const Bitmap> bitmap;
  /// Where the shader's code holds the image.
  std::shared_ptr<const PackedBitmap> packed;
  /// `Bitmap::slope`, once it has been asked for.
  mutable std::optional<Vec4> slope;

  /// A drawing has a formula and words, as a `Primitive` does.
  std::function<Vec4(Vec2 p)> evaluate;
  std::string definitions;
  std::vector<std::uint32_t> words;

  bool givesColor() const { return kind <= Kind::Channel; }
  bool comesFromHost() const { return kind >= Kind::Channel; }
  /// With no sound, and no key held.
  Vec4 at(Vec3 place) const;
  ArgumentRange range() const;
  /// For each part, the most that it changes over a unit of its argument, or a radian of a panorama.
  Vec4 steepest() const;
};

} // namespace sdfc
