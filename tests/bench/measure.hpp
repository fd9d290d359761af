#pragma once

#include "runtime/host/render.hpp"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Method {
  sdfview::Inputs inputs{.width = 320, .height = 180, .time = 1};
  int rounds = 3;
  bool chromium = false, cpuTime = false;
};

struct Measured {
  sdfview::Image image;
  double frameSeconds = 0;
  std::optional<double> compileSeconds;
};

/// Times the shaders in turn, round after round, and keeps each one's best. Only a browser reports compile
/// times here.
std::vector<Measured> race(const std::vector<std::string>& shaders, const Method& method);
/// The same for shaders that are built already, after a first frame.
std::vector<Measured> race(const std::deque<sdfview::Shader>& built, const Method& method);
std::vector<sdfview::Image> pictures(const std::vector<std::string>& shaders, const Method& method);
std::string rendererOf(const Method& method);

/// Compiling and the first draw, in a new process that has the driver's cache off.
double coldCompileSeconds(const std::string& shader);
/// That process's work.
double compileSeconds(const std::string& shader);

/// The mean of a counting view, whose shader gives the count in red when `macro` is defined.
double meanCount(const std::string& shader, const std::string& macro, const Method& method);

/// By the wall clock, or as the processor time of all threads.
double secondsOf(const std::function<void()>& work, bool cpuTime = false);

} // namespace bench
