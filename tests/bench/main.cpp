// Prints a table of how scenes run against their unoptimized shaders, and against other shaders.

#include "compiler/sdfc.hpp"
#include "compiler/source/write_file.hpp"
#include "runtime/host/files.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/bench/shader_park.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

namespace {

namespace fs = std::filesystem;
using namespace bench;
using fmt::format;

/// Past about this many shapes, a driver takes many minutes over the unoptimized shader.
constexpr int mostPlainShapes = 2000;
constexpr std::size_t mostPlainBytes = 400'000;

struct Settings {
  Method method;
  std::vector<std::string> names;
  std::string form = "auto";
  unsigned seed = 1;
  fs::path sceneFolder, pictureFolder, compileOnly;
  bool plain = true, normals = true, evals = true, compile = true, draw = true;
  bool steps = false, plainCompile = false, systemMesa = false, shaderPark = false;
};

struct Entry {
  std::string name, shader;
  /// It should draw what the unoptimized shader does.
  bool samePicture = false;
};

/// A scene, and the shaders that race it.
struct Heat {
  std::string name;
  std::optional<sdfc::Input> scene;
  int shapes = 0;
  std::string shaderPark;
  std::vector<Entry> rivals;
};

struct Row {
  std::string name, frame, plainFrame, speedUp, differing, normals, driver, compiler, evals;

  void print() const {
    fmt::print("| {:<22} | {:>8} | {:>8} | {:>8} | {:>7} | {:>7} | {:>8} | {:>7} | {:>8} |\n", name, frame,
               plainFrame, speedUp, differing, normals, driver, compiler, evals);
    std::fflush(stdout);
  }
};

std::vector<Heat> heatsOf(const Settings& settings) {
  std::vector<Heat> heats;
  const auto fallback = settings.shaderPark
                            ? std::vector<std::string>{"pebbles4", "pebbles64", "pebbles256", "blend256"}
                            : standardScenes();
  for (const std::string& name : settings.names.empty() ? fallback : settings.names) {
    const fs::path path = name;
    if (const auto made = makeScene(name, settings.seed)) {
      heats.push_back({name, sdfc::Input{name + ".sdf", made->text}, made->shapes, made->shaderPark});
    } else if (path.extension() == ".glsl") {
      if (heats.empty()) heats.emplace_back();
      heats.back().rivals.push_back({path.filename(), sdfview::readFile(path)});
    } else {
      heats.push_back({path.filename(), sdfc::Input{path, sdfview::readFile(path)}});
    }
  }
  return heats;
}

std::string shaderOf(const sdfc::Input& scene, const Settings& settings, bool optimize,
                     sdfc::View view = sdfc::View::Shaded) {
  const sdfc::Result result =
      sdfc::compile(scene, {.optimize = optimize,
                            .view = view,
                            .form = optimize ? sdfc::formNames().at(settings.form) : sdfc::Form::Auto});
  std::string report;
  for (const sdfc::Diagnostic& diagnostic : result.diagnostics) report += diagnostic.text;
  if (!result.ok) throw std::runtime_error(report);
  return result.output;
}

std::string milliseconds(double seconds) { return format("{:.1f}", 1000 * seconds); }

std::string differing(const sdfview::Image& a, const sdfview::Image& b, const Settings& settings,
                      const std::string& name) {
  if (!settings.pictureFolder.empty()) {
    fs::create_directories(settings.pictureFolder);
    writePng(settings.pictureFolder / (name + ".png"), a);
    writePng(settings.pictureFolder / (name + "-O0.png"), b);
    writePng(settings.pictureFolder / (name + "-diff.png"), markDifferences(a, b));
  }
  return format("{:.2f}%", 100 * differingShare(a, b));
}

Row timingRow(const Entry& entry, const Measured& measured, const Measured* plain, const Settings& settings) {
  Row row{.name = entry.name, .frame = milliseconds(measured.frameSeconds)};
  if (plain) {
    row.plainFrame = milliseconds(plain->frameSeconds);
    row.speedUp = format("{:.2f}", plain->frameSeconds / measured.frameSeconds);
  }
  if (settings.compile)
    row.driver = format("{:.2f}", measured.compileSeconds ? *measured.compileSeconds
                                                          : coldCompileSeconds(entry.shader));
  return row;
}

std::string countsOf(const sdfc::Input& scene, const Settings& settings) {
  const auto mean = [&](sdfc::View view, const char* macro) {
    return meanCount(shaderOf(scene, settings, true, view), macro, settings.method);
  };
  return format("{:.0f}", mean(sdfc::View::Evals, "RAW_EVALS")) +
         (settings.steps ? format(" ({:.1f} steps)", mean(sdfc::View::Steps, "RAW_STEPS")) : "");
}

void runHeat(const Heat& heat, const Settings& settings) {
  std::vector<Entry> entries;
  double compiler = INFINITY;
  bool hasPlain = false;
  if (heat.scene) {
    Entry& ours = entries.emplace_back(Entry{heat.name});
    for (int round = 0; round < settings.method.rounds; ++round)
      compiler = std::min(compiler, secondsOf([&] { ours.shader = shaderOf(*heat.scene, settings, true); },
                                              settings.method.cpuTime));
    if (!settings.draw) return Row{.name = heat.name, .compiler = milliseconds(compiler)}.print();
    if (settings.plain && heat.shapes <= mostPlainShapes) {
      std::string shader = shaderOf(*heat.scene, settings, false);
      hasPlain = shader.size() <= mostPlainBytes;
      if (hasPlain) entries.push_back({"  -O0", std::move(shader)});
    }
  }
  const std::size_t firstRival = entries.size();
  if (settings.shaderPark && !heat.shaderPark.empty())
    entries.push_back(
        {"  Shader Park", withShaderPark(shaderOf(*heat.scene, settings, false), heat.shaderPark), true});
  for (const Entry& rival : heat.rivals) entries.push_back({"  " + rival.name, rival.shader});

  std::vector<std::string> shaders(entries.size());
  std::transform(entries.begin(), entries.end(), shaders.begin(),
                 [](const Entry& entry) { return entry.shader; });
  const std::vector<Measured> measured = race(shaders, settings.method);
  const Measured* plain = hasPlain ? &measured[1] : nullptr;

  if (heat.scene) {
    Row row = timingRow(entries[0], measured[0], plain, settings);
    row.compiler = milliseconds(compiler);
    if (plain) row.differing = differing(measured[0].image, plain->image, settings, heat.name);
    if (plain && settings.normals) {
      const auto both = pictures({shaderOf(*heat.scene, settings, true, sdfc::View::Normals),
                                  shaderOf(*heat.scene, settings, false, sdfc::View::Normals)},
                                 settings.method);
      row.normals = differing(both[0], both[1], settings, heat.name + "-normals");
    }
    if (settings.evals) row.evals = countsOf(*heat.scene, settings);
    row.print();
    if (plain && settings.plainCompile) timingRow(entries[1], *plain, plain, settings).print();
  }
  for (std::size_t i = firstRival; i < entries.size(); ++i) {
    Row row = timingRow(entries[i], measured[i], plain, settings);
    if (plain && entries[i].samePicture)
      row.differing = differing(measured[i].image, plain->image, settings, heat.name + "-rival");
    row.print();
  }
}

/// The loader reads its search path at start-up, so choosing a Mesa means starting again.
void restartOnChosenMesa(char** argv) {
  const char* chosen = std::getenv("SDFC_MESA");
  if (!chosen || *chosen == 0) return;
  const fs::path mesa = fs::absolute(chosen), vendor = mesa / "share/glvnd/egl_vendor.d/50_mesa.json";
  if (!fs::exists(vendor))
    throw std::runtime_error(format("SDFC_MESA is no Mesa installation: {} is missing", vendor.string()));
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendor.c_str(), 1);
  setenv("LD_LIBRARY_PATH", (mesa / "lib").c_str(), 1);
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
  app.add_flag("!--no-O0", settings.plain, "Skip the unoptimized shader");
  app.add_flag("!--no-normals", settings.normals, "Skip comparing the normals view");
  app.add_flag("!--no-evals", settings.evals, "Skip counting evaluations");
  app.add_flag("!--no-compile", settings.compile, "Skip timing the driver's compile");
  app.add_flag("!--no-draw", settings.draw, "Time sdfc alone");
  app.add_flag("--O0-compile", settings.plainCompile,
               "Also time the driver's compile of the unoptimized shader");
  app.add_flag("--shader-park", settings.shaderPark, "Race Shader Park on the scenes pebblesN and blendN");
  app.add_flag("--steps", settings.steps, "Also count march steps");
  app.add_option("--write", settings.sceneFolder, "Write the scenes to this folder, and stop");
  app.add_option("--pictures", settings.pictureFolder, "Keep the compared pictures in this folder");
  app.add_option("--compile-only", settings.compileOnly)->group("");
  app.footer(format("Scenes: {}.\nThe numbered ones take any count.", fmt::join(standardScenes(), ", ")));
}

int run(int argc, char** argv) {
  CLI::App app("Measures optimized shaders against -O0.", "./dev bench");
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
  if (!settings.systemMesa && !settings.method.chromium) restartOnChosenMesa(argv);

  const std::vector<Heat> heats = heatsOf(settings);
  if (!settings.sceneFolder.empty()) {
    fs::create_directories(settings.sceneFolder);
    for (const Heat& heat : heats)
      if (heat.scene)
        sdfc::writeFile(settings.sceneFolder / heat.scene->path.filename(), heat.scene->text.value_or(""));
    return 0;
  }
  const Method& method = settings.method;
  fmt::print("{}; {}x{}; {}\n\n", rendererOf(method), method.inputs.width, method.inputs.height,
             method.cpuTime ? "processor time" : "wall clock");
  Row{"Scene", "Frame ms", "-O0 ms", "Speed-up", "Differ", "Normals", "Driver s", "sdfc ms", "Evals/px"}
      .print();
  Row{"---", "--:", "--:", "--:", "--:", "--:", "--:", "--:", "--:"}.print();
  for (const Heat& heat : heats) runHeat(heat, settings);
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
