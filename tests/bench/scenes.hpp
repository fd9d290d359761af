#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

/// The scenes that run when none is named.
std::vector<std::string> standardScenes();

struct MadeScene {
  std::string text;
  int shapes = 0;
  /// The same geometry for Shader Park, in the families `pebbles` and `blend`.
  std::string shaderPark;
};

/// A small scene by its name, or a family with any count, such as `scatter300`. The same on every machine.
std::optional<MadeScene> makeScene(const std::string& name, unsigned seed);

} // namespace bench
