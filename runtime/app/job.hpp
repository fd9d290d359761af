#pragma once
// What the command line asks for, and the four ways to do it.

#include "runtime/app/document.hpp"
#include "runtime/host/sound.hpp"

#include <optional>

namespace sdfview {

struct Job {
  Request request;
  std::filesystem::path output, compareWith;
  /// Pixels, or the terminal's columns and rows.
  std::optional<std::array<int, 2>> size;
  std::optional<double> time;
  /// As shares of the frame, from the bottom left.
  std::optional<std::array<double, 2>> mouse;
  /// The codes of the keys that are held.
  std::vector<int> keys;
  std::filesystem::path audio;
  std::shared_ptr<const Sound> sound;
  int samples = 1;
  std::optional<int> paths;
  double duration = 4, fps = 25;
  bool turntable = false, ascii = false, blocks = false;
  /// The percentage of pixels that may differ, and the difference that counts.
  double tolerance = 0.1;
  int threshold = 8;

  /// The frame at `elapsed` seconds after `time`.
  Inputs inputsAt(double elapsed, std::array<int, 2> pixels) const;
  sdfc::Orbit orbitAt(double elapsed) const;
};

constexpr std::array defaultSize{960, 540};
constexpr int defaultPaths = 64;

enum class OutputKind { Picture, Frames, Video, Unknown };
OutputKind outputKindOf(const std::filesystem::path& path);

void showWindow(const Job& job);
void showInTerminal(const Job& job);
void writeOutput(const Job& job);
/// Whether the two pictures are within the tolerance.
bool compare(const Job& job);

} // namespace sdfview
