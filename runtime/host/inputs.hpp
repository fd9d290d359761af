#pragma once

#include <array>
#include <cstdint>

namespace sdfview {

/// Shadertoy's keyboard texture: a column for each of JavaScript's key codes.
struct Keyboard {
  static constexpr int keys = 256;
  enum Row { Down, Pressed, Toggled, Rows };

  void press(int key);
  void release(int key) { texels[Down][key] = 0; }
  /// A key counts as pressed for one frame only.
  void endFrame() { texels[Pressed] = {}; }
  bool operator==(const Keyboard& other) const { return texels == other.texels; }

  std::array<std::array<std::uint8_t, keys>, Rows> texels{};
};

/// Shadertoy's sound texture. It starts silent.
struct SoundTexels {
  static constexpr int width = 512;
  enum Row { Spectrum, Wave, Rows };

  SoundTexels() { texels[Wave].fill(128); }
  bool operator==(const SoundTexels& other) const { return texels == other.texels; }

  std::array<std::array<std::uint8_t, width>, Rows> texels{};
};

/// What Shadertoy tells a shader about a frame.
struct Inputs {
  int width = 640, height = 360;
  double time = 0;
  /// `iMouse`, in pixels from the bottom left.
  std::array<double, 4> mouse{};
  int frame = 0;
  double timeDelta = 1.0 / 60;
  /// `iDate`: year, month from 0, day, seconds. Fixed by default, so that pictures can be made again.
  std::array<double, 4> date{2000, 0, 1, 0};
  Keyboard keyboard;
  SoundTexels sound;

  /// The same frame with more or fewer pixels.
  Inputs resized(int newWidth, int newHeight) const;
};

} // namespace sdfview
