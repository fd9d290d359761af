#pragma once
// What must be undone when a signal ends sdfview.

#include <termios.h>

#include <atomic>
#include <string_view>

namespace sdfview {

constexpr std::string_view leaveFullScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

struct LastWords {
  /// The process that encodes a film or plays the sound, or 0.
  static inline std::atomic<int> child = 0;
  static inline std::atomic<bool> isFullScreen = false;
  /// The mode to give back to the keyboard, if it was changed.
  static inline std::atomic<const termios*> keyboard = nullptr;

  /// Safe in a signal handler.
  static void say();
};

} // namespace sdfview
