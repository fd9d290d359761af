#pragma once

#include "compiler/scene/graph.hpp"

namespace sdfc {

/// What a pixel covers: how far the point moves along each of its sides.
struct Footprint {
  ExprId along{}, across{};
  /// Where the point is a direction, the angle between two pixels.
  std::optional<ExprId> angle;
  /// The bit of `reads` that stands for the point.
  std::uint32_t place = reads::point;
};

/// On a painted surface, in the sky, and for an effect on the screen.
Footprint surfaceFootprint(Graph& graph);
Footprint skyFootprint(Graph& graph);
Footprint screenFootprint(Graph& graph);

/// The same formula, with each image in it told what the pixel covers of it. That follows from the formula's
/// derivatives, so a seam of `fract` or `atan` does not show.
ExprId filtered(Graph& graph, ExprId formula, const Footprint& pixel);

} // namespace sdfc
