#pragma once
// Whole lighting set-ups.

#include "compiler/scene/scene.hpp"

namespace sdfc {

struct Preset {
  /// The main one first.
  std::vector<Light> lights;
  Surroundings surroundings;
};

/// A soft key, a fill and a rim light, with soft boxes overhead and a dark sweep.
Preset studioPreset(Graph& graph);

/// A sun in this unit direction and its sky, which redden as it sets.
Preset daylightPreset(Graph& graph, ExprId direction);

} // namespace sdfc
