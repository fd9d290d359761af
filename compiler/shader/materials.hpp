#pragma once
// The scene's paint as GLSL.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// The channels that some paint sets to anything but the default.
Channels paintedChannels(const Graph& graph, const Plan& plan);

/// Whether a `Material` needs more than a colour and a roughness.
bool hasFinishes(const Channels& channels);

/// Defines `materialAt(hit)`, for our own marcher.
void defineMaterials(ShapeWriter& writer);

/// Defines `surface(p, n)`, for users' marchers.
void defineSurface(ShapeWriter& writer);

} // namespace sdfc
