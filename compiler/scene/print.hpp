#pragma once
// The text of `--dump scene`.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// On one line: `translate([1, 0, 0], sphere(0.5))`.
std::string printShape(const Scene& scene, ShapeId id);
/// Without its operands: `translate([1, 0, 0])`.
std::string printOperation(const Scene& scene, ShapeId id);
/// As an indented tree, with what is used twice named once above it.
std::string printScene(const Scene& scene);

} // namespace sdfc
