// Pictures, numbered frames, films and comparisons.

#include "compiler/cli/progress_bar.hpp"
#include "compiler/source/outputs.hpp"
#include "compiler/source/write_file.hpp"
#include "runtime/app/job.hpp"
#include "runtime/app/playback.hpp"
#include "runtime/app/video.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/render.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sdfview {
namespace {

namespace fs = std::filesystem;

/// The path with its `%d` or `%04d` filled in, if its name has one.
std::optional<fs::path> framePath(const fs::path& pattern, int frame) {
  std::string name = pattern.filename();
  for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", start + 1);
    if (end > start + 3 || name[end] != 'd') continue;
    const int digits = std::stoi("0" + name.substr(start + 1, end - start - 1));
    return pattern.parent_path() /
           name.replace(start, end + 1 - start, fmt::format("{:0{}}", frame, std::max(digits, 1)));
  }
  return std::nullopt;
}

Image pictureOf(const Job& job, const Request& request, std::array<int, 2> size,
                std::vector<fs::path>& read) {
  const auto shader = openHeadless(request, read);
  if (!job.output.empty()) sdfc::refuseToReplace(job.output, read);
  Playback(job).catchUpAtOnce(*shader, size);
  return render(*shader, job.inputsAt(0, size),
                {.samples = job.samples, .paths = job.paths.value_or(defaultPaths)});
}

} // namespace

OutputKind outputKindOf(const fs::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".png" || extension == ".exr")
    return framePath(path, 0) ? OutputKind::Frames : OutputKind::Picture;
  return extension == ".gif" || extension == ".mp4" ? OutputKind::Video : OutputKind::Unknown;
}

void writeOutput(const Job& job) {
  sdfc::requireWritable(framePath(job.output, 0).value_or(job.output));
  std::vector<fs::path> read;
  if (job.sound) read.push_back(job.audio);
  const auto shader = openHeadless(job.request, read);
  const auto size = job.size.value_or(defaultSize);
  const OutputKind kind = outputKindOf(job.output);
  // The moment at the end is left out, so that a whole turn or period loops.
  const int frames = kind == OutputKind::Picture ? 1 : std::max(int(std::lround(job.duration * job.fps)), 1);

  for (int frame = 0; frame < (kind == OutputKind::Frames ? frames : 1); ++frame)
    sdfc::refuseToReplace(framePath(job.output, frame).value_or(job.output), read);
  std::optional<Video> video;
  if (kind == OutputKind::Video)
    video.emplace(job.output, size[0], size[1], job.fps,
                  job.sound ? ffmpegInput(job.audio, job.time.value_or(0)) : std::vector<std::string>(),
                  frames / job.fps);
  Playback playback(job);
  playback.catchUpAtOnce(*shader, size);
  sdfc::ProgressBar bar;
  for (int frame = 0; frame < frames; ++frame) {
    const auto progress = [&](double share) { bar.update("drawing", (frame + share) / frames); };
    if (job.turntable) setOrbit(*shader, job.orbitAt(frame / job.fps));
    Inputs inputs = job.inputsAt(frame / job.fps, size);
    inputs.frame = playback.takeFrame();
    const Sampling sampling{
        .samples = job.samples, .progress = progress, .paths = job.paths.value_or(defaultPaths)};
    const fs::path path = framePath(job.output, frame).value_or(job.output);
    if (video)
      video->add(render(*shader, inputs, sampling));
    else if (extensionOf(path) == ".exr")
      writeExr(path, renderLinear(*shader, inputs, sampling), job.request.options.transparent);
    else if (job.request.options.transparent)
      writePng(path, renderLinear(*shader, inputs, sampling));
    else
      writePng(path, render(*shader, inputs, sampling));
  }
  if (video) video->finish();
}

bool compare(const Job& job) {
  const std::array paths{job.request.path, job.compareWith};
  std::vector<fs::path> read(paths.begin(), paths.end());
  if (!job.output.empty()) {
    sdfc::refuseToReplace(job.output, read);
    sdfc::requireWritable(job.output);
  }
  std::array<Image, 2> images;
  std::optional size = job.size;
  for (int i = 0; i < 2; ++i) {
    if (extensionOf(paths[i]) != ".png") continue;
    images[i] = readPng(paths[i]);
    if (!size) size = {images[i].width, images[i].height};
  }
  for (int i = 0; i < 2; ++i)
    if (images[i].pixels.empty())
      images[i] = pictureOf(job, {paths[i], job.request.options, job.request.hasSound},
                            size.value_or(defaultSize), read);

  const double percent = 100 * differingShare(images[0], images[1], job.threshold);
  if (!job.output.empty()) writePng(job.output, markDifferences(images[0], images[1], job.threshold));
  printOut(fmt::format("{:.3g}% of pixels differ by more than {}/255 (tolerance {}%)\n", percent,
                       job.threshold, job.tolerance));
  return percent <= job.tolerance;
}

} // namespace sdfview
