#include "runtime/host/sound.hpp"

#include "compiler/source/wording.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/process.hpp"

#include <fmt/format.h>
#include <kissfft/kissfft.hh>

#include <algorithm>
#include <memory>
#include <numbers>

namespace sdfview {
namespace {

/// The defaults of Web Audio's `AnalyserNode`, which Shadertoy keeps.
constexpr int windowSize = 2048;
constexpr double quietest = -100, loudest = -30, smoothing = 0.8, framesPerSecond = 60;
/// Earlier frames would add under a hundredth.
constexpr int framesHeard = 21;
constexpr int mostMinutes = 60;

double blackman(int i) {
  const double turn = 2 * std::numbers::pi * i / windowSize;
  return 0.42 - 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn);
}

std::uint8_t byteOf(double x) { return std::uint8_t(x > 0 ? std::min(x, 255.0) : 0); }

} // namespace

std::vector<std::string> ffmpegInput(const std::filesystem::path& path, double start) {
  return {"-protocol_whitelist", "file", "-ss", fmt::format("{:.4f}", start), "-i", "file:" + path.string()};
}

Sound Sound::read(const std::filesystem::path& path) {
  const std::string name = sdfc::ticked(path.string(), 300);
  std::error_code failure;
  if (std::filesystem::file_size(path, failure) == std::uintmax_t(-1))
    throw std::system_error(failure, "cannot read " + name);
  const Draft decoded;
  std::vector<std::string> command{"ffmpeg", "-v", "quiet", "-y"};
  std::ranges::copy(ffmpegInput(path, 0), std::back_inserter(command));
  // A browser takes the mean of the two sides.
  command.insert(command.end(), {"-vn", "-t", std::to_string(60 * mostMinutes + 1), "-af",
                                 fmt::format("aresample={}:ocl=mono:rematrix_maxval=1", sampleRate), "-f",
                                 "f32le", decoded.path()});
  int status = 0;
  try {
    status = Process(command).wait();
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nhelp: `--audio` needs ffmpeg on the PATH (`apt install ffmpeg`)", error.what()));
  }
  std::vector<float> mono(std::filesystem::file_size(decoded.path()) / sizeof(float));
  if (status != 0 || mono.empty() ||
      std::fread(mono.data(), sizeof(float), mono.size(), decoded.file()) != mono.size())
    throw std::runtime_error(name + " is damaged, or has no sound that ffmpeg can read");
  Sound sound(std::move(mono));
  if (sound.seconds() > 60 * mostMinutes)
    throw std::runtime_error(fmt::format("{} is past the limit of {} minutes", name, mostMinutes));
  return sound;
}

SoundTexels Sound::at(double time) const {
  const auto sampleAt = [&](double end, int i) {
    const double place = std::floor(end * sampleRate) - windowSize + i;
    return place >= 0 && place < double(samples.size()) ? samples[std::size_t(place)] : 0.0F;
  };
  static const kissfft<double> fourier(windowSize, false);
  static const auto window = [] {
    std::vector<double> weights(windowSize);
    for (int i = 0; i < windowSize; ++i) weights[i] = blackman(i);
    return weights;
  }();
  std::vector<std::complex<double>> wave(windowSize), spectrum(windowSize);
  std::array<double, SoundTexels::width> levels{};
  for (int frame = framesHeard; frame-- > 0;) {
    for (int i = 0; i < windowSize; ++i) wave[i] = window[i] * sampleAt(time - frame / framesPerSecond, i);
    fourier.transform(wave.data(), spectrum.data());
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels[i] = std::lerp(std::abs(spectrum[i]) / windowSize, levels[i], smoothing);
  }
  SoundTexels heard;
  for (int i = 0; i < SoundTexels::width; ++i) {
    heard.texels[SoundTexels::Spectrum][i] =
        byteOf(255 * (20 * std::log10(levels[i] + 1e-30) - quietest) / (loudest - quietest));
    heard.texels[SoundTexels::Wave][i] = byteOf(128 * (1 + sampleAt(time, i)));
  }
  return heard;
}

} // namespace sdfview
