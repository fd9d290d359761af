#pragma once

#include "compiler/primitives/geometry.hpp"

#include <map>

namespace sdfc {

/// The canvas that the CPU takes the scene to have.
constexpr Vec2 usualResolution{960, 540};

/// One setting of everything that varies at run time.
struct Instant {
  double time = 0;
  Vec2 mouse{0.5};
  /// By their place in `Scene::params`. Those left out keep their value.
  std::map<int, Vec4> params;
};

} // namespace sdfc
