#include "runtime/app/speaker.hpp"

#include "runtime/app/last_words.hpp"
#include "runtime/host/sound.hpp"

#include <fmt/format.h>

#include <csignal>

namespace sdfview {

void Speaker::stop() {
  if (player) player->send(SIGKILL);
  player.reset();
  LastWords::child = 0;
}

void Speaker::follow(double time, bool isPlaying) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now(),
                          zero = now - std::chrono::duration_cast<Clock::duration>(time * 1s);
  if (!isPlaying || std::chrono::abs(zero - origin) > 200ms) {
    stop();
    origin = zero;
    jump = now;
  }
  if (player || isBroken || now < jump + 100ms) return;
  std::vector<std::string> command{"ffplay", "-v", "quiet", "-nodisp", "-vn", "-autoexit"};
  std::ranges::copy(ffmpegInput(path, time), std::back_inserter(command));
  try {
    LastWords::child = player.emplace(command).processId();
  } catch (const std::system_error& error) {
    isBroken = true;
    fmt::print(stderr, "sdfview: warning: the sound is not played: {}\n", error.what());
  }
}

} // namespace sdfview
