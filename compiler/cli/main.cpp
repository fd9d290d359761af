#include "compiler/cli/console.hpp"
#include "compiler/cli/progress_bar.hpp"
#include "compiler/cli/tab_files.hpp"
#include "compiler/mesh/export/export.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/interrupts.hpp"
#include "compiler/source/outputs.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sdfc::cli {
namespace {

constexpr auto examples = R"(Examples:
  sdfc -e 'smin(sphere(0.4), box(0.3), k=0.3)'   print a shader to paste into Shadertoy
  sdfc scene.sdf -o scene.glsl -D blend=0.4      set a param
  sdfc scene.sdf --target html -o scene.html     make a page that runs by itself
  sdfc scene.sdf --target tabs -o tabs/          use Shadertoy's buffers: a file for each tab
  sdfc check *.sdf                               look for faults
  echo '0 2 0' | sdfc eval -e 'sphere(1)'        print the field at a point
  sdfc mesh scene.sdf -o scene.stl               export a solid to print
  sdfc fmt *.sdf                                 format scenes in place
  sdfc doc smin                                  describe a builtin

Exit status: 0 done, 1 a fault in the input, 2 a wrong command line.)";

template <class Choice>
CLI::Option* addChoice(CLI::App& app, const std::string& flag, Choice& choice,
                       const std::map<std::string, Choice>& names, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(names.size());
  for (const auto& name : names) words.push_back(name.first);
  return app
      .add_option_function<std::string>(
          flag, [&choice, names](const std::string& name) { choice = names.at(name); },
          fmt::format("{}: {}", help, fmt::join(words, ", ")))
      ->check(CLI::IsMember(words).description(""))
      ->type_name("NAME");
}

void addDefines(Request& request, const std::vector<std::string>& defines) {
  for (const std::string& define : defines) {
    const std::size_t equals = define.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw CLI::ValidationError("-D", "write it as -D name=value");
    request.options.defines[define.substr(0, equals)] = define.substr(equals + 1);
  }
}

void addSceneOptions(CLI::App& app, Request& request, int mostScenes = 1) {
  CLI::Option* scenes =
      app.add_option("SCENE", request.scenes, "A scene file, or - for standard input")->type_name("");
  if (mostScenes == 1) scenes->expected(1)->allow_extra_args(false);
  app.add_option_function<std::string>(
         "-e,--expr", [&](const std::string& text) { request.expression = text; },
         "The scene itself, in place of a file")
      ->excludes(scenes);
  app.add_option_function<std::vector<std::string>>(
         "-D,--define", [&](const auto& all) { addDefines(request, all); }, "Set a param")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
  app.add_option_function<int>(
         "-O", [&](int level) { request.options.optimize = level > 0; },
         "-O0 evaluates every shape at every step; -O1 is the default")
      ->check(CLI::Range(0, 3).description(""))
      ->type_name("LEVEL");
  addChoice(app, "--diagnostics", request.jsonDiagnostics, {{"text", false}, {"json", true}},
            "How errors are written");
}

void addTabsChoice(CLI::App& app, Request& request) {
  addChoice(app, "--target", request.options.target,
            {{"shadertoy", Target::Shadertoy}, {"tabs", Target::Tabs}}, "One tab (the default), or several");
}

void addShaderOptions(CLI::App& app, Request& request) {
  addChoice(app, "--view", request.options.view, viewNames(), "What the shader shows");
  addChoice(app, "--render", request.options.render, renderNames(),
            "Overrule the scene's quality(render=...)");
  addChoice(app, "--form", request.options.form, formNames(), "Force the form of every group");
  app.add_option("--camera", request.options.camera,
                 "Replace the camera, as in 'position=[2, 1, 3], fov=40deg'")
      ->type_name("ARGS");
}

void addInstantOptions(CLI::App& app, Request& request) {
  app.add_option("--time", request.time, "The value of `time`, in seconds")->type_name("T");
  app.add_option("--mouse", request.mouse, "The value of `mouse`, each from 0 to 1")
      ->delimiter(',')
      ->type_name("X,Y");
}

void addCompileOptions(CLI::App& app, Request& request) {
  addSceneOptions(app, request);
  CLI::Option* output = app.add_option("-o,--output", request.output,
                                       "Write here, and only on success. --target tabs also takes a folder/")
                            ->type_name("FILE");
  addChoice(app, "--target", request.options.target, targetNames(), "What to make (default shadertoy)");
  addShaderOptions(app, request);
  addChoice(app, "--params", request.options.uniformParams, {{"constant", false}, {"uniform", true}},
            "What live params become");
  app.add_option("--prefix", request.options.prefix, "Put this before every global name of --target map")
      ->type_name("NAME");
  addChoice(app, "--dump", request.options.dump,
            {{"ast", Dump::Ast}, {"scene", Dump::Scene}, {"plan", Dump::Plan}},
            "Print a stage in place of the shader");
  app.add_option("--depfile", request.depfile, "List the files read, for Make or Ninja")
      ->type_name("FILE")
      ->needs(output);
}

void addExportOptions(CLI::App& app, Request& request) {
  app.add_option("-o,--output", request.output, "A name that ends in .stl, .3mf, .obj, .ply or .glb")
      ->type_name("FILE")
      ->required();
  CLI::Option* resolution =
      app.add_option("--resolution", request.resolution,
                     "Cells along the longest side (default 128, or more to keep thin and small parts)")
          ->check(CLI::Range(2, mostExportResolution))
          ->type_name("N");
  app.add_option("--cell", request.cell, "The size of a cell, in place of --resolution")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("SIZE")
      ->excludes(resolution);
  app.add_option("--tolerance", request.tolerance,
                 "The greatest error of simplifying (default a tenth of a cell at most); 0 for none")
      ->type_name("T");
  app.add_flag("--bodies", request.splitsBodies,
               "In a 3MF, make each shape at the top level an object of its own");
  app.add_option("--bounds", request.bounds, "Cut the scene off at this box: x0,y0,z0,x1,y1,z1")
      ->expected(6)
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("BOX");
}

bool isPrefix(std::string_view text) {
  const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return isLetter(text[0]) && !text.starts_with("gl_") && !text.starts_with("webgl_") &&
         text.find("__") == std::string_view::npos &&
         std::ranges::all_of(text, [&](char c) { return isLetter(c) || c == '_' || (c >= '0' && c <= '9'); });
}

/// Refuses to write GLSL over what is named as a page, a picture or a model.
void checkOutputName(const Request& request) {
  const bool tabs = request.options.target == Target::Tabs;
  if (tabs && namesFolder(request.output)) {
    if (request.options.dump != Dump::None)
      throw CLI::ValidationError("-o", "a dump goes in a file, not a folder");
    return;
  }
  const std::string extension = CLI::detail::to_lower(std::filesystem::path(request.output).extension());
  const auto refuse = [&](std::initializer_list<std::string_view> extensions, std::string_view maker) {
    if (std::ranges::count(extensions, extension) > 0)
      throw CLI::ValidationError("-o", fmt::format("a {} file is made with `{}`", extension, maker));
  };
  refuse({".stl", ".obj", ".ply", ".glb", ".3mf"}, "sdfc mesh");
  refuse({".png", ".exr", ".gif", ".mp4"}, "sdfview");
  if (request.options.target != Target::Html) refuse({".html"}, "--target html");
  if (request.options.target != Target::Spirv) refuse({".spv"}, "--target spirv");
  if (!tabs) refuse({".json"}, "--target tabs");
  if (tabs &&
      (extension == ".glsl" || extension == ".frag" || extension == ".fs" || extension == ".shadertoy"))
    throw CLI::ValidationError(
        "-o", fmt::format("tabs do not fit in one {} file; name a .json file, or a folder as in `-o tabs/`",
                          extension));
}

void checkRequest(const Request& request, const std::string& command) {
  if (command == "doc" || command == "fmt" || command == "lsp") return;
  if (request.scenes.empty() && !request.expression)
    throw CLI::ValidationError("name a scene file, or give the scene with -e");
  if (command != "check" && request.scenes.size() + (request.expression ? 1 : 0) > 1)
    throw CLI::ValidationError("give one scene");
  if (command == "eval" && !request.expression && request.scenes[0] == "-")
    throw CLI::ValidationError(
        "eval reads points from standard input, so the scene must come from a file or -e");
  if (command.empty()) checkOutputName(request);
  if (!request.depfile.empty() && isSameFile(request.depfile, request.output))
    throw CLI::ValidationError("--depfile", "it names the same file as -o");
  if (!std::isfinite(request.time) || request.time < 0)
    throw CLI::ValidationError("--time", "it must be 0 or more");
  for (const double place : request.mouse)
    if (!(place >= 0 && place <= 1)) throw CLI::ValidationError("--mouse", "each number must be from 0 to 1");
  if (!std::isfinite(request.cell)) throw CLI::ValidationError("--cell", "it must be a finite size");
  if (const double tolerance = request.tolerance.value_or(0); !std::isfinite(tolerance) || tolerance < 0)
    throw CLI::ValidationError("--tolerance", "it must be a length of 0 or more");
  for (std::size_t axis = 0; axis < request.bounds.size() / 2; ++axis)
    if (const double length = request.bounds[axis + 3] - request.bounds[axis]; !(length > 0 && length < 1e30))
      throw CLI::ValidationError("--bounds", "give the low corner, then the high one: x0,y0,z0,x1,y1,z1");
  if (const Target target = request.options.target;
      request.options.uniformParams && (target == Target::Shadertoy || target == Target::Tabs))
    throw CLI::ValidationError("--params", "Shadertoy has no uniforms for them, so choose another --target");
  if (request.options.prefix.empty()) return;
  if (!isLibrary(request.options.target))
    throw CLI::ValidationError("--prefix", "it goes with --target map or object");
  if (!isPrefix(request.options.prefix))
    throw CLI::ValidationError("--prefix", "it must be the start of a GLSL name, such as scene_");
}

int run(int argc, char** argv, Request& request) {
  CLI::App app("Compiles a signed-distance scene to a GLSL raymarcher.", "sdfc");
  app.set_version_flag("--version", fmt::format("sdfc {}", version()));
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return fmt::format("error: {}\n  help: `sdfc --help` lists the options\n", error.what());
  });
  app.require_subcommand(0, 1);
  addCompileOptions(app, request);

  int (*command)(const Request&) = runCompile;
  std::string commandName;
  std::vector<std::string_view> commandNames;
  const auto addCommand = [&](const char* name, const std::string& help,
                              int (*chosen)(const Request&)) -> CLI::App& {
    commandNames.emplace_back(name);
    return *app.add_subcommand(name, help)->callback([&, name, chosen] {
      command = chosen;
      commandName = name;
    });
  };
  CLI::App& check = addCommand("check", "Look for faults in scenes, then in their shaders", runCheck);
  addSceneOptions(check, request, -1);
  addShaderOptions(check, request);
  addTabsChoice(check, request);
  CLI::App& eval = addCommand("eval", "Read `x y z` lines, and print the field at each point", runEval);
  addSceneOptions(eval, request);
  addInstantOptions(eval, request);
  CLI::App& stats = addCommand("stats", "Show how the scene is marched, and what slows it", runStats);
  addSceneOptions(stats, request);
  addShaderOptions(stats, request);
  addTabsChoice(stats, request);
  stats.add_flag("--json", request.json, "Print JSON");
  CLI::App& mesh = addCommand("mesh", "Export the scene as a closed triangle mesh", runMesh);
  addSceneOptions(mesh, request);
  addExportOptions(mesh, request);
  addInstantOptions(mesh, request);
  CLI::App& doc = addCommand("doc", "List the builtins, or describe one", runDoc);
  CLI::Option* name = doc.add_option("NAME", request.name, "A builtin")->type_name("");
  doc.add_flag("--markdown", request.markdown, "Print the whole reference")->excludes(name);
  CLI::App& format = addCommand("fmt", "Format scenes in place", runFormat);
  format.add_option("FILE", request.scenes, "A scene file, or - for standard input to standard output")
      ->type_name("")
      ->required();
  format.add_flag("--check", request.onlyChecks, "Change nothing, and fail if a file is not formatted");
  addCommand("lsp", "Run the language server on standard input and output", runLanguageServer)
      .add_flag("--stdio")
      ->description("Accepted, since editors pass it");
  app.footer(examples);

  try {
    app.parse(argc, argv);
    for (const CLI::Option* option : app.get_options())
      if (!commandName.empty() && option->count() > 0)
        throw CLI::ValidationError(
            fmt::format("`{}` must come first, before any scene or option", commandName));
    checkRequest(request, commandName);
  } catch (const CLI::ExtrasError& error) {
    // A misspelt command is taken for the scene, and the scene for one word too many.
    const std::string guess = request.scenes.empty() ? "" : nearMiss(request.scenes[0], commandNames);
    app.exit(guess.empty() ? CLI::Error(error)
                           : CLI::ValidationError(
                                 fmt::format("{} is not a command; {}", ticked(request.scenes[0]), guess)));
    return exitUsage;
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const int status = app.exit(error, help);
    printOutput(help.str());
    return status == 0 ? exitDone : exitUsage;
  }
  ProgressBar bar;
  request.options.progress = [&bar](std::string_view task, double share) { bar.update(task, share); };
  // These two make no shader, so nothing has to fit in one.
  request.options.meshTextures = command == runEval || command == runMesh;
  return command(request);
}

} // namespace
} // namespace sdfc::cli

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  sdfc::cleanUpOnSignals(sdfc::ProgressBar::clear);
  sdfc::cli::Request request;
  try {
    return sdfc::cli::run(argc, argv, request);
  } catch (const sdfc::CompileError& error) {
    return sdfc::cli::printFault(request, error.problem.message, error.problem.help);
  } catch (const std::exception& error) {
    return sdfc::cli::printFault(request, error.what());
  }
}
