#pragma once
// The scene's paint as GLSL.

#include "compiler/glsl/files.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Whether some paint reads the light on its surface.
bool hasRamps(const Graph& graph, const Plan& plan);

/// The channels that some paint sets to anything but the default.
Channels paintedChannels(const Graph& graph, const Plan& plan);

/// Which kinds of material the lighting must know of.
Switches materialSwitches(const Graph& graph, const Plan& plan, const Channels& channels);

/// The same for the styles that ignore the laws of light.
std::map<std::string, Term> styleValues(const Graph& graph, const Plan& plan, const Channels& channels);

/// Defines `Material`, with what those switches read, and `materialAt(hit, ray)`, for our own marcher.
void defineMaterials(ShapeWriter& writer, const Switches& switches);

/// Defines `surface(p, n)` for users' marchers, or `surface(p, n, v)` for a 2D picture.
void defineSurface(ShapeWriter& writer, bool isFlat);

} // namespace sdfc
