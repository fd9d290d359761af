#pragma once
// Whole lighting set-ups.

#include "compiler/scene/scene.hpp"

namespace sdfc {

struct Preset {
  /// The main one first.
  std::vector<Light> lights;
  ExprId backdrop;
};

/// A soft key, a fill and a rim light, before a dark sweep.
Preset studioPreset(Graph& graph);

/// A sun in this unit direction and its sky, which redden as it sets.
Preset daylightPreset(Graph& graph, ExprId direction);

} // namespace sdfc
