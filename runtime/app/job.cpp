#include "runtime/app/job.hpp"

#include <cmath>
#include <numbers>

namespace sdfview {

Inputs Job::inputsAt(double elapsed, std::array<int, 2> pixels) const {
  Inputs inputs{
      .width = pixels[0], .height = pixels[1], .time = time.value_or(0) + elapsed, .timeDelta = 1 / fps};
  inputs.frame = int(std::min(std::round(inputs.time * fps), 1e9));
  inputs.date[3] = inputs.time;
  for (const int key : keys) inputs.keyboard.press(key);
  if (sound) inputs.sound = sound->at(inputs.time);
  if (mouse) {
    // A drag that began in the middle, and is still held.
    inputs.mouse = {(*mouse)[0] * inputs.width, (*mouse)[1] * inputs.height, inputs.width / 2.0,
                    -inputs.height / 2.0};
  }
  return inputs;
}

sdfc::Orbit Job::orbitAt(double elapsed) const {
  return {.yaw = turntable ? 2 * std::numbers::pi * std::fmod(elapsed / duration, 1) : 0};
}

} // namespace sdfview
