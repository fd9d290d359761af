#pragma once

#include "tests/bench/measure.hpp"

namespace bench {

/// The command line.
struct Settings {
  Method method;
  std::vector<std::string> names;
  std::string form = "auto";
  unsigned seed = 1;
  std::filesystem::path twinFolder = SDFC_SOURCE_DIR "/tests/bench/twins";
  std::filesystem::path sceneFolder, pictureFolder, compileOnly;
  bool plain = true, normals = true, evals = true, compile = true, draw = true;
  bool steps = false, plainCompile = false, systemMesa = false, shaderPark = false;
  bool truth = false, live = false, tabs = false, edges = false, windows = false;
};

} // namespace bench
