#include "runtime/app/last_words.hpp"

#include "compiler/cli/progress_bar.hpp"

#include <unistd.h>

#include <csignal>
#include <tuple>

namespace sdfview {

void LastWords::say() {
  sdfc::ProgressBar::clear();
  if (const int process = child; process != 0) kill(process, SIGKILL);
  if (const termios* mode = keyboard) tcsetattr(STDIN_FILENO, TCSANOW, mode);
  if (isFullScreen) std::ignore = write(STDOUT_FILENO, leaveFullScreen.data(), leaveFullScreen.size());
}

} // namespace sdfview
