// The window's loop: input, time, and when to draw again.

#include "runtime/app/display.hpp"
#include "runtime/app/job.hpp"
#include "runtime/app/key_codes.hpp"
#include "runtime/app/panel.hpp"
#include "runtime/app/playback.hpp"
#include "runtime/app/speaker.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/render.hpp"

#include <fmt/chrono.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sdfview {
namespace {

constexpr double pi = std::numbers::pi;
/// How long things must be still before the picture is sharpened.
constexpr double restSeconds = 0.15;
constexpr int mostPaths = 100'000;
/// How long frames before `--time` are played before the window takes input again.
constexpr std::chrono::milliseconds catchUpSlice(40);

std::array<double, 4> dateNow() {
  const double now =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  const std::tm local = fmt::localtime(std::time_t(now));
  return {local.tm_year + 1900.0, double(local.tm_mon), double(local.tm_mday),
          local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + std::fmod(now, 1)};
}

class Viewer {
public:
  explicit Viewer(const Job& wanted)
      : job(wanted),
        display(job.request.path.filename().string() + " - sdfview", job.size.value_or(defaultSize)),
        session(job.request),
        playback(job), controls{.time = job.time.value_or(0), .paused = job.time.has_value()},
        inputs(job.inputsAt(0, display.pixels())) {}

  void run() {
    for (bool idle = false; display.beginFrame(idle); display.endFrame()) {
      const Inputs before = inputs;
      const sdfc::Orbit orbitBefore = orbit;
      const bool reloaded = session.update();
      const Actions actions = runPanel(session, controls, preview);
      if (actions.quit) break;
      const Shader* shader = session.shader();
      if (shader && actions.rewind) playback.rewind(*shader);
      followMouse();
      followKeys();
      followClock();
      idle = true;
      if (shader) {
        const bool turned = orbit.yaw != orbitBefore.yaw || orbit.pitch != orbitBefore.pitch ||
                            orbit.zoom != orbitBefore.zoom;
        const bool changed =
            reloaded || actions.redraw || (turned && session.request().isScene()) || matters(*shader, before);
        idle = playsInFull() ? playFrame(*shader, changed) : previewFrame(*shader, changed, reloaded);
        perform(actions, *shader);
      }
      preview.present();
    }
  }

private:
  /// Whether the buffers hold a state that another size or another frame would disturb.
  bool playsInFull() const {
    const Shader* shader = session.shader();
    return shader && shader->hasCanvasBuffers() && !session.request().isScene() && !shader->tracesPaths();
  }

  /// Draws small after a change, and sharpens at rest. True when there is no more to do.
  bool previewFrame(const Shader& shader, bool changed, bool reloaded) {
    if (changed) {
      if (session.request().isScene()) setOrbit(shader, orbit);
      preview.restart(shader, inputs, reloaded);
      changedAt = ImGui::GetTime();
    } else if (preview.sharp() && shader.tracesPaths() && preview.paths() < job.paths.value_or(mostPaths)) {
      preview.addPath(shader);
      return false;
    } else if (ImGui::GetTime() > changedAt + restSeconds) {
      if (preview.sharp()) return !preview.addRays(shader);
      preview.refine(shader);
      return false;
    }
    return false;
  }

  /// Draws as the site does: each frame once and in full, and while paused only after a change. True when
  /// there is no more to do.
  bool playFrame(const Shader& shader, bool changed) {
    const auto limit = std::chrono::steady_clock::now() + catchUpSlice;
    while (playback.catchUp(shader, {inputs.width, inputs.height}))
      if (std::chrono::steady_clock::now() > limit) return false;
    if (controls.paused && !changed && !playback.atStart()) return true;
    inputs.frame = playback.takeFrame();
    preview.drawInFull(shader, inputs);
    return false;
  }

  /// With Ctrl, or in a text field, a key is the viewer's.
  void followKeys() {
    inputs.keyboard.endFrame();
    for (const Display::KeyChange& change : display.keyChanges()) {
      const std::optional<int> code = browserKeyCode(change.key);
      if (!code) continue;
      if (!change.down)
        inputs.keyboard.release(*code);
      else if ((!change.withCtrl || *code == ctrlKeyCode) && !ImGui::GetIO().WantTextInput)
        inputs.keyboard.press(*code);
    }
  }

  /// Keeps `iMouse` by Shadertoy's rules, and orbits.
  void followMouse() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto [width, height] = display.pixels();
    inputs = inputs.resized(width, height);
    auto& [x, y, clickX, clickY] = inputs.mouse;
    const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.WantCaptureMouse;
    dragging = clicked || (dragging && ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (dragging) {
      x = std::floor(io.MousePos.x * io.DisplayFramebufferScale.x);
      y = std::floor(height - io.MousePos.y * io.DisplayFramebufferScale.y);
    }
    clickX = clicked ? x : std::copysign(clickX, dragging ? 1 : -1);
    clickY = clicked ? y : -std::abs(clickY);

    if (dragging && !clicked && session.orbits()) {
      controls.orbit.yaw -= 2 * pi * io.MouseDelta.x / io.DisplaySize.x;
      controls.orbit.pitch =
          std::clamp(controls.orbit.pitch + pi * io.MouseDelta.y / io.DisplaySize.y, -pi, pi);
    }
    if (!io.WantCaptureMouse)
      controls.orbit.zoom = std::clamp(controls.orbit.zoom + io.MouseWheel / 6, -10.0, 10.0);
  }

  void followClock() {
    const Shader* shader = session.shader();
    // Shaders set their buffers up in the frame at time zero, so that one must not be skipped.
    if (!controls.paused && shader && !(playsInFull() && playback.atStart())) {
      inputs.timeDelta = ImGui::GetIO().DeltaTime;
      inputs.date = dateNow();
      inputs.frame += 1;
      controls.time += inputs.timeDelta;
    }
    if (controls.time == 0 && !playsInFull()) inputs.frame = 0;
    if (job.sound && inputs.time != controls.time) inputs.sound = job.sound->at(controls.time);
    if (job.sound) speaker.follow(controls.time, !controls.paused && shader);
    inputs.time = controls.time;
    orbit = controls.orbit;
    orbit.yaw += job.orbitAt(controls.time).yaw;
  }

  /// Whether an input that the shader reads has changed. Scenes read `iFrame` only to keep loops rolled.
  bool matters(const Shader& shader, const Inputs& before) const {
    const bool countsFrames = !session.request().isScene() && !shader.tracesPaths() &&
                              (shader.reads("iFrame") || shader.reads("iDate") || shader.reads("iTimeDelta"));
    return inputs.width != before.width || inputs.height != before.height ||
           (inputs.keyboard != before.keyboard && shader.readsKeyboard()) ||
           (inputs.sound != before.sound && shader.readsSound()) ||
           (inputs.mouse != before.mouse && shader.reads("iMouse")) ||
           (inputs.time != before.time && (shader.reads("iTime") || countsFrames));
  }

  void perform(const Actions& actions, const Shader& shader) {
    if (actions.copyCamera) {
      controls.notice = session.cameraLine(inputs, orbit);
      display.copy(controls.notice);
    }
    if (actions.copyShader) {
      const Document result = session.forShadertoy();
      if (result.ok) display.copy(result.output);
      controls.notice = result.ok ? "Copied the shader" : "Not copied: the file has an error";
      if (!result.note.empty()) controls.notice += ", but " + result.note;
    }
    if (actions.screenshot) saveScreenshot(shader);
  }

  Image screenshotOf(const Shader& shader) {
    // Another frame, or another size, would disturb what the buffers hold.
    if (playsInFull() || (shader.tracesPaths() && preview.sharp())) return renderImagePass(shader, inputs);
    Image image = render(shader, inputs, {.samples = job.samples});
    // The strips that are still to come would find a scene's buffers drawn for the screenshot.
    if (!preview.sharp()) preview.restart(shader, inputs, false);
    return image;
  }

  void saveScreenshot(const Shader& shader) {
    try {
      std::string name;
      for (int number = 1; name.empty() || std::filesystem::exists(name); ++number)
        name = fmt::format("{}-{}.png", job.request.path.stem().string(), number);
      writePng(name, screenshotOf(shader));
      controls.notice = "Saved " + name;
    } catch (const std::runtime_error& error) {
      controls.notice = error.what();
    }
  }

  const Job& job;
  Display display;
  Session session;
  Playback playback;
  Speaker speaker{job.audio};
  Preview preview;
  Controls controls;
  Inputs inputs;
  sdfc::Orbit orbit;
  bool dragging = false;
  double changedAt = 0;
};

} // namespace

void showWindow(const Job& job) {
  // A faulty file still gets its window, to be mended there; a mistyped name does not.
  readFile(job.request.path);
  Viewer(job).run();
}

} // namespace sdfview
