// The benchmark's command line, which chooses the tables to print.

#include "runtime/host/files.hpp"
#include "tests/bench/edges.hpp"
#include "tests/bench/live.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/bench/speed_ups.hpp"
#include "tests/bench/tabs.hpp"
#include "tests/bench/truth.hpp"
#include "tests/bench/twins.hpp"
#include "tests/bench/windows.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <unistd.h>

namespace {

namespace fs = std::filesystem;
using namespace bench;
using fmt::format;

/// The loader reads its search path at start-up, so choosing a Mesa means starting again.
void restartOnChosenMesa(char** argv) {
  const char* chosen = std::getenv("SDFC_MESA");
  if (!chosen || *chosen == 0) return;
  const fs::path mesa = fs::absolute(chosen), vendor = mesa / "share/glvnd/egl_vendor.d/50_mesa.json";
  if (!fs::exists(vendor))
    throw std::runtime_error(format("SDFC_MESA is no Mesa installation: {} is missing", vendor.string()));
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendor.c_str(), 1);
  setenv("LD_LIBRARY_PATH", (mesa / "lib").c_str(), 1);
  // Another version that shared the cache could shrink its mapped index, which is a bus error here.
  setenv("MESA_SHADER_CACHE_DIR", (mesa / "shader_cache").c_str(), 0);
  unsetenv("SDFC_MESA");
  execv("/proc/self/exe", argv);
  throw std::system_error(errno, std::generic_category(), "cannot restart");
}

void declareOptions(CLI::App& app, Settings& settings) {
  Method& method = settings.method;
  app.add_option("NAME", settings.names,
                 "Scenes, by name or as .sdf files. A .glsl shader races the scene before it");
  app.add_option_function<std::array<int, 2>>(
         "--size",
         [&](const auto& size) {
           std::tie(method.inputs.width, method.inputs.height) = std::tie(size[0], size[1]);
         },
         "WxH (320x180)")
      ->delimiter('x')
      ->check(CLI::Range(1, 4096));
  app.add_option("--time", method.inputs.time, "The moment that is drawn (1)");
  app.add_option("--rounds", method.rounds, "The least number of timed frames (3)")
      ->check(CLI::Range(1, 1000));
  app.add_option("--seed", settings.seed, "Make other scenes of the same kinds (1)");
  app.add_option("--form", settings.form, "Force the form of each group")
      ->check(CLI::IsMember(sdfc::formNames()));
  auto* chromium = app.add_flag("--chromium", method.chromium, "Draw in Chromium's WebGL 2");
  app.add_flag("--system-mesa", settings.systemMesa,
               "Draw with the system's driver, not the Mesa in SDFC_MESA");
  app.add_flag("--cpu-time", method.cpuTime, "Count processor time, which a busy machine disturbs less")
      ->excludes(chromium);
  auto* noPlain =
      app.add_flag("!--no-O0", settings.plain, "Skip the unoptimized shader, and with it the column Wrong");
  app.add_flag("!--no-normals", settings.normals, "Skip comparing the normals view");
  app.add_flag("!--no-evals", settings.evals, "Skip counting evaluations");
  app.add_flag("!--no-compile", settings.compile, "Skip timing the driver's compile");
  auto* noDraw = app.add_flag("!--no-draw", settings.draw, "Time sdfc alone");
  app.add_flag("--O0-compile", settings.plainCompile,
               "Also time the driver's compile of the unoptimized shader");
  app.add_flag("--shader-park", settings.shaderPark, "Race Shader Park on the scenes pebblesN and blendN");
  app.add_flag("--steps", settings.steps, "Also count march steps");
  app.add_flag("--truth", settings.truth,
               "Count the pixels whose depth or normal differs from a march in tiny steps")
      ->excludes(noPlain, noDraw, chromium);
  app.add_flag("--live", settings.live,
               "Race each scene against itself with its params folded in and its lights hard")
      ->excludes(noDraw);
  app.add_flag("--tabs", settings.tabs, "Race --target tabs against the single tab. A .json shader races too")
      ->excludes(noDraw, chromium);
  app.add_flag("--edges", settings.edges, "Measure what smooth edges gain and cost, against one ray a pixel")
      ->excludes(noDraw);
  app.add_flag("--windows", settings.windows, "Time ANGLE and FXC under Wine, and draw nothing");
  app.add_option("--twins", settings.twinFolder, "The folder of the twins (tests/bench/twins)")
      ->check(CLI::ExistingDirectory);
  app.add_option("--write", settings.sceneFolder,
                 "Write the scenes, and the twins' whole shaders, to this folder, and stop");
  app.add_option("--pictures", settings.pictureFolder, "Keep the compared pictures in this folder");
  app.add_option("--compile-only", settings.compileOnly)->group("");
  app.footer(format(
      "Scenes: {}.\nThe numbered ones take any count.\n"
      "`twins` is every scene with a twin: a purpose-written shader of the same picture. Each also goes by "
      "its own name. `examples` is every example.\n"
      "With no names, the twins and then the scenes above are run; --truth, --live and --windows take the "
      "examples.",
      fmt::join(standardScenes(), ", ")));
}

void printTables(const std::vector<Heat>& heats, const Settings& settings) {
  if (settings.truth) printTruth(heats, settings);
  if (settings.live) printLiveCosts(heats, settings);
  if (settings.tabs) printTabs(heats, settings);
  if (settings.edges) printEdges(heats, settings);
  if (settings.truth || settings.live || settings.tabs || settings.edges) return;
  std::vector<Heat> twins, others;
  for (const Heat& heat : heats)
    (settings.draw && !heat.twin.empty() && heat.rivals.empty() ? twins : others).push_back(heat);
  if (!twins.empty()) printTwins(twins, settings);
  if (!others.empty()) printSpeedUps(others, settings);
}

int run(int argc, char** argv) {
  CLI::App app("Measures sdfc's shaders against purpose-written ones, and against -O0.", "./dev bench");
  Settings settings;
  declareOptions(app, settings);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (!settings.compileOnly.empty()) {
    fmt::print("{}\n", compileSeconds(sdfview::readFile(settings.compileOnly)));
    return 0;
  }
  if (settings.windows) {
    printWindowsTimes(heatsOf(settings), settings);
    return 0;
  }
  // The time of llvmpipe's own threads is counted only in ticks, which are longer than a quick frame.
  if (settings.method.cpuTime) setenv("LP_NUM_THREADS", "0", 1);
  if (!settings.systemMesa && !settings.method.chromium) restartOnChosenMesa(argv);

  const std::vector<Heat> heats = heatsOf(settings);
  if ((settings.truth || settings.live) &&
      std::ranges::any_of(heats, [](const Heat& heat) { return !heat.rivals.empty(); }))
    throw std::runtime_error("--truth and --live take scenes, not shaders");
  if (!settings.sceneFolder.empty()) {
    writeHeats(heats, settings);
    return 0;
  }
  const Method& method = settings.method;
  fmt::print("{}; {}x{}; {}\n", rendererOf(method), method.inputs.width, method.inputs.height,
             method.cpuTime ? "processor time" : "wall clock");
  printTables(heats, settings);
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: error: %s\n", error.what());
    return 1;
  }
}
