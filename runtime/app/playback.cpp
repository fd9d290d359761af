#include "runtime/app/playback.hpp"

#include "compiler/cli/progress_bar.hpp"

#include <epoxy/gl.h>

namespace sdfview {

Playback::Playback(const Job& wanted) : job(wanted), first(job.inputsAt(0, {1, 1}).frame) {}

bool Playback::catchUp(const Shader& shader, std::array<int, 2> pixels) {
  if (next >= first) return false;
  // A scene's buffers only save work, so any frame can be its first.
  if (!shader.hasCanvasBuffers() || !shader.hasFeedback()) {
    next = first;
    return false;
  }
  Inputs inputs = job.inputsAt(next / job.fps - job.time.value_or(0), pixels);
  inputs.frame = next++;
  shader.drawBuffers(inputs);
  // Otherwise the driver queues frames far ahead of what a caller's clock or progress bar shows.
  glFinish();
  return true;
}

void Playback::catchUpAtOnce(const Shader& shader, std::array<int, 2> pixels) {
  sdfc::ProgressBar bar;
  while (catchUp(shader, {pixels[0] * job.samples, pixels[1] * job.samples}))
    bar.update("playing up to --time", double(next) / first);
}

void Playback::rewind(const Shader& shader) {
  shader.rewind();
  first = next = 0;
}

} // namespace sdfview
