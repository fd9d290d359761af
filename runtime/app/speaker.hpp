#pragma once

#include "runtime/host/process.hpp"

#include <chrono>
#include <optional>

namespace sdfview {

/// Plays a file through ffplay, in step with the window's clock.
class Speaker {
public:
  explicit Speaker(std::filesystem::path file) : path(std::move(file)) {}
  Speaker(const Speaker&) = delete;
  ~Speaker() { stop(); }

  /// Call it in each frame. It starts again once the time has jumped, and has then run on for a moment.
  void follow(double time, bool isPlaying);

private:
  using Clock = std::chrono::steady_clock;
  void stop();

  std::filesystem::path path;
  std::optional<Process> player;
  /// When the time was zero, by the last jump, and when that jump came.
  Clock::time_point origin, jump;
  bool isBroken = false;
};

} // namespace sdfview
