#pragma once

#include "runtime/app/job.hpp"

namespace sdfview {

/// Numbers the frames of one run. A shader with feedback builds each on the last, so it must be given all of
/// them, from 0.
class Playback {
public:
  explicit Playback(const Job& wanted);

  /// Draws the buffers of one more frame before `--time`. False, with nothing drawn, once none is needed.
  bool catchUp(const Shader& shader, std::array<int, 2> pixels);
  /// All of those frames, at `--samples`, with a progress bar.
  void catchUpAtOnce(const Shader& shader, std::array<int, 2> pixels);

  /// Whether no frame has been taken since the opening or a rewind.
  bool atStart() const { return next <= first; }
  /// `iFrame` for a frame that the caller then draws.
  int takeFrame() { return next++; }
  void rewind(const Shader& shader);

private:
  const Job& job;
  /// The frame at `--time`, and the one to draw next.
  int first, next = 0;
};

} // namespace sdfview
