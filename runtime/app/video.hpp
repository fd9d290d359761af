#pragma once

#include "runtime/host/files.hpp"
#include "runtime/host/image.hpp"
#include "runtime/host/process.hpp"

#include <optional>

namespace sdfview {

/// A GIF or an MP4, by the path's extension, encoded by ffmpeg.
class Video {
public:
  /// `sound` is from `ffmpegInput`, or empty.
  Video(const std::filesystem::path& path, int width, int height, double fps,
        const std::vector<std::string>& sound, double seconds);
  ~Video();
  void add(const Image& frame);
  /// Only this makes the file appear.
  void finish();

private:
  std::filesystem::path destination;
  Draft draft;
  std::optional<Process> ffmpeg;
};

} // namespace sdfview
