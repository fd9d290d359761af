#include "runtime/app/video.hpp"

#include "compiler/source/write_file.hpp"
#include "runtime/app/last_words.hpp"
#include "runtime/host/files.hpp"

#include <fmt/format.h>

#include <csignal>

namespace sdfview {
namespace {

[[noreturn]] void fail(int status) {
  throw std::runtime_error(fmt::format("ffmpeg failed with status {}", status));
}

} // namespace

Video::Video(const std::filesystem::path& path, int width, int height, double fps,
             const std::vector<std::string>& sound, double seconds)
    : destination(path) {
  std::vector<std::string> command{"ffmpeg",   "-v",
                                   "error",    "-y",
                                   "-f",       "rawvideo",
                                   "-pix_fmt", "rgb24",
                                   "-s",       fmt::format("{}x{}", width, height),
                                   "-r",       fmt::format("{}", fps),
                                   "-i",       "-"};
  if (extensionOf(path) == ".gif") {
    // One palette for the whole film and an ordered dither keep still parts from flickering.
    command.insert(command.end(),
                   {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"});
  } else {
    if (!sound.empty()) {
      command.insert(command.end(), sound.begin(), sound.end());
      command.insert(command.end(),
                     {"-map", "0:v", "-map", "1:a:0", "-af", fmt::format("atrim=duration={}", seconds),
                      "-c:a", "aac", "-b:a", "192k"});
    }
    // Players want 4:2:0 colour, which takes even sizes. The tags say that the pixels are sRGB.
    const char* filters = "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,"
                          "setparams=color_primaries=bt709:color_trc=iec61966-2-1";
    command.insert(command.end(), {"-vf", filters, "-c:v", "libx264", "-colorspace", "bt709", "-color_range",
                                   "tv", "-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart"});
  }
  command.insert(command.end(), {"-f", extensionOf(path).substr(1), draft.path()});
  try {
    LastWords::child = ffmpeg.emplace(command).processId();
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nhelp: GIF and MP4 need ffmpeg on the PATH (`apt install ffmpeg`); "
                    "`-o frame%04d.png` writes frames without it",
                    error.what()));
  }
}

Video::~Video() {
  // Asked politely, ffmpeg would first encode all that it holds.
  if (ffmpeg) ffmpeg->send(SIGKILL);
  LastWords::child = 0;
}

void Video::add(const Image& frame) {
  if (!ffmpeg->write({reinterpret_cast<const char*>(frame.pixels.data()), frame.pixels.size() * sizeof(Rgb)}))
    fail(ffmpeg->wait());
}

void Video::finish() {
  const int status = ffmpeg->wait();
  LastWords::child = 0;
  if (status != 0) fail(status);
  sdfc::writeFile(destination, readFile(draft.path()));
}

} // namespace sdfview
