#pragma once
// Shaders to pictures:
//
//     useHeadlessContext();
//     const Image image = render(Shader(text), {.width = 320, .height = 180, .time = 1});

#include "runtime/host/context.hpp"
#include "runtime/host/image.hpp"
#include "runtime/host/shader.hpp"

#include <functional>

namespace sdfview {

struct Sampling {
  /// Samples along each side of a pixel.
  int samples = 1;
  /// The most samples along each side of one draw. The default is within every driver's limit on size, and
  /// keeps each draw short of a GPU's watchdog.
  int tile = 512;
  /// Called after each path or tile with the share that is done.
  std::function<void(double)> progress;
  /// For each sample, if the shader traces them.
  int paths = 1;
};

/// One frame. The buffers are drawn once or once a path, with a pixel for each sample.
Image render(const Shader& shader, const Inputs& inputs, const Sampling& sampling = {});
/// The same from the buffers as they are.
Image renderImagePass(const Shader& shader, const Inputs& inputs, const Sampling& sampling = {});

/// As `render`, but neither clamped nor taken for sRGB.
FloatImage renderLinear(const Shader& shader, const Inputs& inputs, const Sampling& sampling = {});

/// One frame, unclamped and with the shader's own alpha.
FloatImage renderFloats(const Shader& shader, const Inputs& inputs);

} // namespace sdfview
