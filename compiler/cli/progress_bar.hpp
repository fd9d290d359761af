#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <tuple>
#include <utility>

namespace sdfc {

/// Shows only on a terminal, and only for work that takes a while.
class ProgressBar {
public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// A task is under way from its first update until its share is 1.
  void update(std::string_view task, double share) {
    const auto now = Clock::now();
    if (!std::exchange(isUnderWay, true)) taskStart = now;
    const double seconds = std::chrono::duration<double>(now - taskStart).count();
    if (share >= 1) {
      isUnderWay = false;
      clear();
    } else if (now >= next && share > 0 && isatty(STDERR_FILENO) != 0) {
      shown = true;
      fmt::print(stderr, "\r[{:<30}] {:3.0f}%  {:.0f} s left  {}\x1b[K", std::string(int(share * 30), '#'),
                 share * 100, seconds / share - seconds, task);
      next = now + std::chrono::milliseconds(100);
    }
  }

  /// Safe in a signal handler.
  static void clear() {
    constexpr std::string_view eraseLine = "\r\x1b[K";
    if (shown.exchange(false)) std::ignore = write(STDERR_FILENO, eraseLine.data(), eraseLine.size());
  }

private:
  using Clock = std::chrono::steady_clock;

  static inline std::atomic<bool> shown = false;
  Clock::time_point next = Clock::now() + std::chrono::milliseconds(300);
  Clock::time_point taskStart;
  bool isUnderWay = false;
};

} // namespace sdfc
