#pragma once

#include "compiler/sdfc.hpp"

namespace sdfc {

struct PageParts {
  std::string title, sceneText;
  /// The shader with `Options::hostControls`, which the page runs, and the one without, which it copies.
  std::string shader, shadertoy;
  std::vector<Param> params;
  /// What `shader` needs drawn before each frame, and bound.
  std::vector<Buffer> buffers;
  std::vector<Texture> textures;
  bool tracesPaths = false;
};

/// One HTML file that needs nothing else.
std::string htmlPage(const PageParts& parts);

} // namespace sdfc
