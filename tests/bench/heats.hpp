#pragma once
// What the command line names, and its shaders.

#include "compiler/sdfc.hpp"
#include "tests/bench/settings.hpp"

namespace bench {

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
  /// The whole purpose-written shader of the same picture, if there is one.
  std::string twin;
  std::vector<Entry> rivals;
};

std::vector<Heat> heatsOf(const Settings& settings);
/// Saves each scene, and each twin, in `settings.sceneFolder`.
void writeHeats(const std::vector<Heat>& heats, const Settings& settings);

/// With one ray a pixel.
sdfc::Options optionsOf(const Settings& settings);
/// Throws the diagnostics of a failed compile.
std::string outputOf(const sdfc::Result& result);
std::string shaderOf(const sdfc::Input& scene, const Settings& settings,
                     sdfc::View view = sdfc::View::Shaded);
std::string plainShaderOf(const sdfc::Input& scene, sdfc::View view = sdfc::View::Shaded);
/// Nothing with `--no-O0`, or where a driver would take many minutes over it.
std::optional<std::string> affordablePlainShaderOf(const Heat& heat, const Settings& settings,
                                                   sdfc::View view = sdfc::View::Shaded);

} // namespace bench
