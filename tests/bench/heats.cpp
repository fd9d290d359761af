#include "tests/bench/heats.hpp"

#include "compiler/source/write_file.hpp"
#include "runtime/host/files.hpp"
#include "tests/bench/scenes.hpp"

#include <algorithm>

namespace bench {
namespace {

namespace fs = std::filesystem;
using sdfview::readFile;

constexpr int mostPlainShapes = 2000;
constexpr std::size_t mostPlainBytes = 400'000;

std::vector<std::string> scenesIn(const fs::path& folder) {
  std::vector<std::string> paths;
  if (fs::is_directory(folder))
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
      if (entry.path().extension() == ".sdf") paths.push_back(entry.path());
  if (paths.empty()) throw std::runtime_error("there are no scenes in " + folder.string());
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> defaultNames(const Settings& settings) {
  if (settings.live || settings.truth || settings.windows) return {"examples"};
  if (settings.edges) return {"twins"};
  if (settings.shaderPark) return {"pebbles4", "pebbles64", "pebbles256", "blend256"};
  std::vector<std::string> names = standardScenes();
  names.insert(names.begin(), "twins");
  return names;
}

Heat twinHeat(const fs::path& scene) {
  const fs::path folder = scene.parent_path();
  return {.name = scene.stem(),
          .scene = sdfc::Input{scene, readFile(scene)},
          .twin = readFile(folder / "prelude.glsl") + readFile(fs::path(scene).replace_extension(".glsl")) +
                  readFile(folder / "frame.glsl")};
}

} // namespace

std::vector<Heat> heatsOf(const Settings& settings) {
  std::vector<Heat> heats;
  for (const std::string& name : settings.names.empty() ? defaultNames(settings) : settings.names) {
    const fs::path path = name, twinScene = settings.twinFolder / (name + ".sdf");
    if (name == "twins") {
      for (const std::string& scene : scenesIn(settings.twinFolder)) heats.push_back(twinHeat(scene));
    } else if (name == "examples") {
      for (const std::string& scene : scenesIn(SDFC_SOURCE_DIR "/examples"))
        heats.push_back({fs::path(scene).filename(), sdfc::Input{scene, readFile(scene)}});
    } else if (const auto made = makeScene(name, settings.seed)) {
      heats.push_back({name, sdfc::Input{name + ".sdf", made->text}, made->shapes, made->shaderPark});
    } else if (!path.has_parent_path() && fs::exists(twinScene)) {
      heats.push_back(twinHeat(twinScene));
    } else if (path.extension() == (settings.tabs ? ".json" : ".glsl")) {
      if (heats.empty()) heats.emplace_back();
      heats.back().rivals.push_back({path.filename(), readFile(path)});
    } else {
      heats.push_back({path.filename(), sdfc::Input{path, readFile(path)}});
    }
  }
  return heats;
}

void writeHeats(const std::vector<Heat>& heats, const Settings& settings) {
  const fs::path& folder = settings.sceneFolder;
  fs::create_directories(folder);
  if (fs::exists(settings.twinFolder) && fs::equivalent(folder, settings.twinFolder))
    throw std::runtime_error("the whole shaders would replace the twins' own files; choose another folder");
  for (const Heat& heat : heats) {
    if (heat.scene) sdfc::writeFile(folder / heat.scene->path.filename(), heat.scene->text.value_or(""));
    if (!heat.twin.empty()) sdfc::writeFile(folder / (heat.name + ".glsl"), heat.twin);
  }
}

sdfc::Options optionsOf(const Settings& settings) {
  return {.form = sdfc::formNames().at(settings.form), .antialias = 1};
}

std::string outputOf(const sdfc::Result& result) {
  if (result.ok) return result.output;
  std::string report;
  for (const sdfc::Diagnostic& diagnostic : result.diagnostics) report += diagnostic.text;
  throw std::runtime_error(report);
}

std::string shaderOf(const sdfc::Input& scene, const Settings& settings, sdfc::View view) {
  sdfc::Options options = optionsOf(settings);
  options.view = view;
  return outputOf(sdfc::compile(scene, options));
}

std::string plainShaderOf(const sdfc::Input& scene, sdfc::View view) {
  return outputOf(sdfc::compile(scene, {.optimize = false, .view = view, .antialias = 1}));
}

std::optional<std::string> affordablePlainShaderOf(const Heat& heat, const Settings& settings,
                                                   sdfc::View view) {
  if (!heat.scene || !settings.plain || heat.shapes > mostPlainShapes) return std::nullopt;
  std::string shader = plainShaderOf(*heat.scene, view);
  if (shader.size() > mostPlainBytes) return std::nullopt;
  return shader;
}

} // namespace bench
