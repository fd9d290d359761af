#pragma once
// WebGL 2 in headless Chromium: `chromium` on the PATH, or the program that SDFC_CHROMIUM names.

#include "runtime/host/image.hpp"
#include "runtime/host/shader.hpp"

#include <string>
#include <vector>

namespace browser {

/// Loads the page, lets its timers run, and gives what its script passed to `finish(text)`.
std::string runPage(const std::string& html, bool waitForTimers = true);

struct Drawn {
  /// The browser's complaint, or empty.
  std::string error;
  sdfview::Image image;
  /// Compiling includes the first draw. The frame is the best of the rounds.
  double compileSeconds = 0, frameSeconds = 0;
};

struct Drawings {
  std::string renderer;
  std::vector<Drawn> shaders;
};

/// Draws each shader under Shadertoy's header, then times them in turn for some rounds.
Drawings draw(const std::vector<std::string>& shaders, const sdfview::Inputs& inputs, int rounds = 0);

/// From two hexadecimal digits for each of red, green and blue, top row first.
sdfview::Image imageFromHex(const std::string& digits, int width, int height);

} // namespace browser
