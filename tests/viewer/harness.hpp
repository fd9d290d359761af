#pragma once
// Runs the real sdfview, and the tools that stand in for a user.

#include "runtime/host/files.hpp"
#include "runtime/host/image.hpp"
#include "runtime/host/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folder.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

using sdfview::Image, sdfview::Process, sdfview::readFile, sdfview::readPng, sdfview::Rgb;
using Words = std::vector<std::string>;

inline const std::string viewer = SDFC_BINARY_DIR "/bin/sdfview";

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// Waits for something that another process does. The limit only ends a failing test.
inline bool eventually(const std::function<bool()>& holds) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

struct Outcome {
  int status = 0;
  std::string output, errors;
};

/// A folder that commands run in. A command may start with NAME=value words.
struct Workplace : TemporaryFolder {
  Words inside(const Words& command) const {
    return Words{"env", "-C", path, "DISPLAY=", "WAYLAND_DISPLAY="} + command;
  }

  Outcome run(const Words& command) const {
    const TemporaryFolder logs;
    const int status = Process(inside(command), logs / "out", logs / "err").wait();
    return {status, readFile(logs / "out"), readFile(logs / "err")};
  }

  /// The output of a command that must succeed.
  std::string must(const Words& command) const {
    const Outcome outcome = run(command);
    CAPTURE(command, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  Image picture(const Words& arguments) const {
    must(Words{viewer, "-o", "picture.png"} + arguments);
    return readPng(path / "picture.png");
  }

  void saveByRename(const std::string& name, const std::string& text) const {
    std::filesystem::rename(write("draft", text), path / name);
  }
};

inline std::string shaderOf(const std::string& color) {
  return "void mainImage(out vec4 c, vec2 p) { c = vec4(" + color + ", 1); }\n";
}

/// The share of pixels in which one channel stands out.
inline double shareOf(const Image& image, int channel) {
  const auto stands = [&](const Rgb& p) {
    return p[channel] > 40 + std::max(p[(channel + 1) % 3], p[(channel + 2) % 3]);
  };
  return double(std::count_if(image.pixels.begin(), image.pixels.end(), stands)) /
         double(image.pixels.size());
}
constexpr int red = 0, green = 1, blue = 2;
