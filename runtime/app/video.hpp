#pragma once

#include "runtime/host/image.hpp"
#include "runtime/host/process.hpp"

#include <memory>
#include <optional>

namespace sdfview {

/// A GIF or an MP4, by the path's extension, encoded by ffmpeg.
class Video {
public:
  Video(const std::filesystem::path& path, int width, int height, double fps);
  ~Video();
  void add(const Image& frame);
  /// Only this makes the file appear.
  void finish();

private:
  std::filesystem::path destination;
  /// It has no name, so it is gone however the program ends.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> draft{std::tmpfile(), std::fclose};
  std::optional<Process> ffmpeg;
};

} // namespace sdfview
