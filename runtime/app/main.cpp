#include "compiler/scene/keys.hpp"
#include "compiler/source/interrupts.hpp"
#include "runtime/app/job.hpp"
#include "runtime/app/last_words.hpp"
#include "runtime/host/files.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace {

using namespace sdfview;

constexpr const char* examples = R"(Examples:
  sdfview blob.sdf                                  a window that reloads on save
  sdfview blob.sdf -o blob.png --size 3840x2160 --samples 3
  sdfview blob.sdf -o blob.png --paths 256          a path-traced still
  sdfview blob.sdf -o blob.gif --turntable --duration 6
  sdfview blob.sdf -o frame%04d.png --time 2 --duration 1 --fps 60
  sdfview pulse.sdf --audio song.mp3 -o film.mp4    a film that moves to the sound, and has it
  sdfview donut.sdf --ascii
  sdfview exported.json                             a Shadertoy shader with all of its tabs
  sdfview blob.sdf --compare expected.png -o diff.png

Exit status: 0 done, 1 a fault in the input or a failed comparison, 2 a wrong command line.)";

/// Unlike CLI::Range, this refuses NaN.
CLI::Validator within(double low, double high) {
  return {[=](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return value >= low && value <= high ? ""
                                                 : fmt::format("{} is not from {} to {}", text, low, high);
          },
          ""};
}

template <class Choice>
CLI::Option* addChoice(CLI::App& app, const std::string& name, Choice& choice,
                       const std::map<std::string, Choice>& names, const std::string& help) {
  const auto take = [&choice, &names](const std::string& text) { choice = names.at(text); };
  return app.add_option_function<std::string>(name, take, help)->check(CLI::IsMember(names))->type_name("");
}

void declareSceneOptions(CLI::App& app, sdfc::Options& options) {
  const auto define = [&options](const std::vector<std::string>& definitions) {
    for (const std::string& text : definitions) {
      const std::size_t split = text.find('=');
      if (split == std::string::npos) throw CLI::ValidationError("-D", "expected name=value, not " + text);
      options.defines[text.substr(0, split)] = text.substr(split + 1);
    }
  };
  app.option_defaults()->group("Scenes");
  app.add_option_function<std::vector<std::string>>("-D", define, "Set a param")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  addChoice(app, "--view", options.view, sdfc::viewNames(), "What to draw");
  addChoice(app, "--render", options.render, sdfc::renderNames(), "Overrule the scene's quality(render=...)");
  app.add_option("--camera", options.camera, "Replace the camera: 'position=[0, 1, 4], fov=30deg'");
  app.add_option("-O", options.optimize, "-O0 evaluates every shape at every step")
      ->check(CLI::IsMember({"0", "1"}));
  options.meshTextures = options.hostBuffers = true;
  app.add_flag_callback(
      "--single-tab", [&options] { options.hostBuffers = false; },
      "Run the scene as one tab, with no buffers and with its tables in the code");
  app.add_flag_callback(
      "--packed-meshes", [&options] { options.meshTextures = false; },
      "Show meshes as Shadertoy's single tab gets them, not at full resolution");
  addChoice(app, "--form", options.form, sdfc::formNames(), "Force the form of each group of shapes");
}

void declareOptions(CLI::App& app, Job& job) {
  const auto size = [&job](const std::string& text) {
    int width = 0, height = 0;
    char extra = 0;
    if (std::sscanf(text.c_str(), "%7dx%7d%c", &width, &height, &extra) != 2 || width < 1 || height < 1)
      throw CLI::ValidationError("--size", "expected WIDTHxHEIGHT, as in 1280x720, not " + text);
    // The PNG encoder counts bytes in an int.
    if (std::max(width, height) > 1'000'000 || double(width) * height > 400e6)
      throw CLI::ValidationError("--size", "the limit is 400 million pixels, and a million along a side");
    job.size = {width, height};
  };
  app.add_option("FILE", job.request.path,
                 "A scene, a Shadertoy Image tab (.glsl, .frag, .fs, .shadertoy), or a whole shader (.json)")
      ->required()
      ->type_name("");
  auto* output = app.add_option("-o,--output", job.output,
                                "Write a .png, .exr, .gif or .mp4, or frames named like f%04d.png")
                     ->type_name("FILE");
  app.add_option_function<std::string>("--size", size, "Pixels (960x540), or characters with --ascii")
      ->type_name("WxH");
  app.add_option("--time", job.time, "Seconds (0). A window starts paused there")->check(within(0, 1e9));
  app.add_option("--mouse", job.mouse, "Hold the mouse there; 0,0 is the bottom left and 1,1 the top right")
      ->delimiter(',')
      ->check(within(0, 1))
      ->type_name("X,Y");
  const auto hold = [&job](const std::vector<std::string>& names) {
    for (const std::string& name : names) job.keys.push_back(sdfc::keyCodes().at(name));
  };
  app.add_option_function<std::vector<std::string>>("--keys", hold,
                                                    "Hold these keys, named as for `key`: space,left")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(sdfc::keyCodes()).description(""))
      ->type_name("NAMES");
  app.add_option("--audio", job.audio,
                 "Feed `audio` and `waveform` from this file. A window plays it, and an MP4 gets it")
      ->type_name("FILE");
  app.add_option("--samples", job.samples, "Supersample with N by N samples a pixel (1)")
      ->check(within(1, 16))
      ->type_name("N");
  app.add_option("--paths", job.paths, "Trace N paths a pixel (64; a window goes on and on)")
      ->check(within(1, 1'000'000))
      ->type_name("N");
  auto* transparent = app.add_flag("--transparent", job.request.options.transparent,
                                   "Give the background alpha 0, in a .png or an .exr")
                          ->needs(output);

  app.option_defaults()->group("Animation");
  app.add_option("--duration", job.duration,
                 "Seconds of film, and of one turn (4, or with --audio the whole sound)")
      ->check(within(0.001, 86400));
  app.add_option("--fps", job.fps, "Frames a second (25)")->check(within(0.1, 1000));
  auto* turntable = app.add_flag("--turntable", job.turntable, "Carry the camera once around the scene");
  auto* ascii = app.add_flag("--ascii", job.ascii, "Animate in the terminal; when piped, print one frame")
                    ->excludes(output);
  app.add_flag("--blocks", job.blocks, "With --ascii, draw true-colour half blocks")->needs(ascii);

  app.option_defaults()->group("Comparing");
  auto* other = app.add_option("--compare", job.compareWith,
                               "Compare with a scene, a shader or a PNG; -o marks where they differ")
                    ->type_name("OTHER")
                    ->excludes(ascii, turntable, transparent);
  app.add_option("--tolerance", job.tolerance, "The percentage of pixels that may differ (0.1)")
      ->check(within(0, 100))
      ->needs(other);
  app.add_option("--threshold", job.threshold, "The difference of 255 past which a pixel counts (8)")
      ->check(within(0, 255))
      ->needs(other);
  declareSceneOptions(app, job.request.options);
}

void checkCombination(const CLI::App& app, const Job& job) {
  const auto isScene = [](const std::filesystem::path& path) {
    return !path.empty() && extensionOf(path) != ".png" && Request{path}.isScene();
  };
  const auto refuse = [&](std::initializer_list<const char*> names, const char* reason) {
    for (const char* name : names)
      if (app.count(name) > 0) throw CLI::ValidationError(name, reason);
  };
  const bool comparing = !job.compareWith.empty();
  const OutputKind kind = outputKindOf(job.output);
  if (extensionOf(job.request.path) == ".png" && !comparing)
    refuse({"FILE"}, "a picture can only be used with --compare");
  if (std::error_code missing; exists(job.request.path / "image.glsl", missing))
    throw std::runtime_error(
        "a folder of tabs is for pasting; play the scene itself, or its `--target tabs -o x.json`");
  if (kind == OutputKind::Unknown) refuse({"-o"}, "the name must end in .png, .exr, .gif or .mp4");
  if (comparing && (kind != OutputKind::Picture || extensionOf(job.output) != ".png"))
    refuse({"-o"}, "a comparison writes one .png");
  if (comparing || kind == OutputKind::Picture)
    refuse({"--duration", "--turntable"},
           "one picture cannot move; write a .gif, an .mp4 or frames named like f%04d.png");
  if (!isScene(job.request.path) && !isScene(job.compareWith))
    refuse({"-D", "--view", "--camera", "-O", "--form", "--single-tab", "--turntable", "--render",
            "--transparent"},
           "this is for scenes, not for shaders or pictures");
  if (!isScene(job.request.path) && !isScene(job.compareWith) && extensionOf(job.request.path) != ".json")
    refuse({"--paths"}, "this is for scenes, and for the JSON that sdfc makes of them");
  const sdfc::Options& options = job.request.options;
  if (options.render == sdfc::Render::Live) refuse({"--paths"}, "`--render live` traces no paths");
  if (options.view != sdfc::View::Shaded) refuse({"--paths"}, "only the shaded view traces paths");
  if (options.view != sdfc::View::Shaded) refuse({"--transparent"}, "only the shaded view has a background");
  if (kind == OutputKind::Video)
    refuse({"--transparent"}, "a film has no alpha; write frames named like f%04d.png");
  if (job.paths || options.render == sdfc::Render::Path)
    refuse({"--single-tab", "--packed-meshes"}, "one tab has no buffer to add paths up in");
}

int run(int argc, char** argv) {
  CLI::App app("Shows a scene or a Shadertoy shader in a window, a terminal, a picture or a film.",
               "sdfview");
  app.footer(examples);
  app.set_version_flag("--version", fmt::format("sdfview {}", sdfc::version()));
  Job job;
  declareOptions(app, job);
  try {
    app.parse(argc, argv);
    checkCombination(app, job);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const int status = app.exit(error, help);
    printOut(help.str());
    return status == 0 ? 0 : 2;
  }
  // Browsers show a frame of under 2 hundredths of a second for 10.
  if (constexpr double mostGifFps = 50; extensionOf(job.output) == ".gif" && job.fps > mostGifFps) {
    fmt::print(stderr,
               "sdfview: warning: browsers slow down a GIF of more than {0} frames a second, so this one has "
               "{0}; an MP4 can have more\n",
               mostGifFps);
    job.fps = mostGifFps;
  }
  if (app.count("--audio") > 0) {
    job.sound = std::make_shared<const Sound>(Sound::read(job.audio));
    job.request.hasSound = true;
    if (job.time > job.sound->seconds())
      fmt::print(stderr, "sdfview: warning: the sound ends after {:.4g} s, before `--time`\n",
                 job.sound->seconds());
    if (app.count("--duration") == 0 && extensionOf(job.output) == ".mp4")
      job.duration = std::max(job.sound->seconds() - job.time.value_or(0), 1 / job.fps);
  }
  job.request.options.hostControls = job.turntable;
  job.request.options.linear = extensionOf(job.output) == ".exr";
  if (job.paths) job.request.options.render = sdfc::Render::Path;
  // WebGL starts every variable at zero, and many Shadertoy shaders rely on it. Mesa does so on request,
  // and announces that unless it is silenced.
  setenv("glsl_zero_init", "true", 0);
  setenv("MESA_DEBUG", "silent", 0);

  if (!job.compareWith.empty()) return compare(job) ? 0 : 1;
  if (job.ascii)
    showInTerminal(job);
  else if (!job.output.empty())
    writeOutput(job);
  else
    showWindow(job);
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  sdfc::cleanUpOnSignals(LastWords::say);
  try {
    return run(argc, argv);
  } catch (const AlreadyReported&) {
    return 1;
  } catch (const ShaderError& error) {
    std::fputs(error.what(), stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sdfview: error: %s\n", error.what());
  }
  return 1;
}
