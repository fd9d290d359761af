#pragma once

#include "runtime/host/inputs.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sdfview {

/// A recording, as a browser's analyser hears it.
class Sound {
public:
  static constexpr int sampleRate = 44'100;

  /// Of one channel, from -1 to 1.
  explicit Sound(std::vector<float> mono) : samples(std::move(mono)) {}
  /// Any file that ffmpeg reads. Throws if it has no sound.
  static Sound read(const std::filesystem::path& path);

  double seconds() const { return double(samples.size()) / sampleRate; }
  /// It depends on the time alone, so a frame is the same however it is reached.
  SoundTexels at(double time) const;

private:
  std::vector<float> samples;
};

/// The arguments by which ffmpeg or ffplay reads that file from that second on, and nothing that the file
/// refers to elsewhere.
std::vector<std::string> ffmpegInput(const std::filesystem::path& path, double start);

} // namespace sdfview
