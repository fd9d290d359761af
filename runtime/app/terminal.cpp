// The scene as an animation in the terminal.

#include "runtime/app/job.hpp"
#include "runtime/app/last_words.hpp"
#include "runtime/app/playback.hpp"
#include "runtime/app/text_art.hpp"
#include "runtime/app/watcher.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/render.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

namespace sdfview {
namespace {

struct Cells {
  int columns = 80, rows = 24;
  /// A cell's height over its width.
  double aspect = 2;
};

Cells cellsFor(const Job& job) {
  Cells cells;
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > 0) {
    cells = {window.ws_col, window.ws_row};
    if (window.ws_xpixel > 0 && window.ws_ypixel > 0)
      cells.aspect = std::clamp(
          double(window.ws_ypixel) * cells.columns / (double(window.ws_xpixel) * cells.rows), 1.0, 4.0);
  }
  return job.size ? Cells{(*job.size)[0], (*job.size)[1], cells.aspect} : cells;
}

/// The alternate screen, with no cursor, wrapping or echo, and with keys read as they come.
class FullScreen {
public:
  FullScreen() : keyboard(tcgetattr(STDIN_FILENO, &saved) == 0) { enter(); }
  FullScreen(const FullScreen&) = delete;
  ~FullScreen() { leave(); }

  /// Handles Ctrl-Z. False when the user wants to quit.
  bool readKeys() {
    for (char key = 0; keyboard && read(STDIN_FILENO, &key, 1) == 1;) {
      if (key == 'q') return false;
      if (key != char(saved.c_cc[VSUSP])) continue;
      leave();
      kill(0, SIGTSTP);
      enter();
    }
    return true;
  }

private:
  /// A failure is left for the next frame to report.
  static void switchScreen(std::string_view codes) {
    std::fwrite(codes.data(), 1, codes.size(), stdout);
    std::fflush(stdout);
  }

  void enter() {
    termios mode = saved;
    mode.c_lflag &= ~(ECHO | ICANON);
    mode.c_cc[VMIN] = mode.c_cc[VTIME] = 0;
    mode.c_cc[VSUSP] = _POSIX_VDISABLE;
    LastWords::keyboard = keyboard ? &saved : nullptr;
    LastWords::isFullScreen = true;
    if (keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    switchScreen("\x1b[?1049h\x1b[?25l\x1b[?7l");
  }

  void leave() {
    switchScreen(leaveFullScreen);
    if (keyboard) tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved);
    LastWords::keyboard = nullptr;
    LastWords::isFullScreen = false;
  }

  termios saved{};
  bool keyboard;
};

/// The last shaders that compiled, and the report of the last try.
class Picture {
public:
  explicit Picture(const Job& wanted) : job(wanted), playback(wanted) {}

  Document reload() {
    watcher.beginReading();
    Document result = load(job.request);
    watcher.watch(result.files);
    if (!result.ok) return result;
    useHeadlessContext();
    rebuildShader(shader, job.request, result);
    if (job.request.isScene() && job.request.options.view == sdfc::View::Shaded && !job.blocks) {
      Request outline = job.request;
      outline.options.view = sdfc::View::Silhouette;
      if (const Document second = load(outline); second.ok) silhouette = buildShader(outline, second);
    }
    return result;
  }

  void followSaves() {
    if (!watcher.changed()) return;
    try {
      const Document result = reload();
      errors = result.ok ? "" : reportOf(result, true);
    } catch (const ShaderError& error) {
      errors = error.what();
    }
  }

  std::string textAt(double elapsed) {
    const Cells cells = cellsFor(job);
    // Shaders take pixels to be square, so a cell is drawn as several of them.
    const std::array pixels{2 * cells.columns, int(std::lround(2 * cells.rows * cells.aspect))};
    playback.catchUpAtOnce(*shader, pixels);
    Inputs inputs = job.inputsAt(elapsed, pixels);
    if (shader->hasCanvasBuffers()) inputs.frame = playback.takeFrame();
    const auto draw = [&](const Shader& with) {
      if (job.turntable) setOrbit(with, job.orbitAt(elapsed));
      return render(with, inputs, {.samples = job.samples, .paths = job.paths.value_or(defaultPaths)});
    };
    Image image = draw(*shader);
    if (job.blocks) return asHalfBlocks(shrink(image, cells.columns, 2 * cells.rows));
    if (!silhouette) return asCharacters(shrink(image, cells.columns, cells.rows), nullptr);
    // A bright sky must not light up the cells along an outline.
    const Image covered = draw(*silhouette), mask = shrink(covered, cells.columns, cells.rows);
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      if (covered.pixels[i][0] < 128) image.pixels[i] = {};
    return asCharacters(shrink(image, cells.columns, cells.rows), &mask);
  }

  std::string errors;

private:
  const Job& job;
  Playback playback;
  Watcher watcher;
  std::unique_ptr<Shader> shader, silhouette;
};

} // namespace

void showInTerminal(const Job& job) {
  Picture picture(job);
  const Document first = picture.reload();
  printReport(first);
  if (!first.ok) throw AlreadyReported();
  const std::string still = picture.textAt(0);
  if (!isatty(STDOUT_FILENO)) return printOut(still);

  using Seconds = std::chrono::duration<double>;
  FullScreen screen;
  for (const auto start = std::chrono::steady_clock::now(); screen.readKeys();) {
    const auto now = std::chrono::steady_clock::now();
    picture.followSaves();
    std::string text = picture.textAt(Seconds(now - start).count());
    // A newline after the last row would scroll the screen.
    text.pop_back();
    printOut(fmt::format("\x1b[H{}\x1b[H{}", text, picture.errors));
    std::this_thread::sleep_until(now + Seconds(1 / job.fps));
  }
}

} // namespace sdfview
