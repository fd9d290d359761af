#pragma once
// How large the scene is before the camera, frame by frame.

#include "compiler/analysis/subject.hpp"
#include "compiler/look/look.hpp"

namespace sdfc {

/// Each as it is in this frame.
struct ViewScale {
  /// From the camera to its target, and to the box around what is in view.
  ExprId distance, gap;
  /// Of that box.
  ExprId radius;
  /// Where that radius is of some members only: at least the distance from its middle to any shape.
  std::optional<ExprId> farthest;
  /// How many primitives are in it, copies included.
  ExprId parts;
};

/// A repeat has as many primitives as the union of its copies.
ExprId countParts(Graph& graph, ShapeId id);

/// For a camera that the scene places. A subject that keeps about its size is taken as still.
void followSubject(Scene& scene, const Subject& subject, const Look& look, ViewScale& view);

} // namespace sdfc
