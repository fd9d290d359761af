#pragma once
// Images, drawings, channels, sound and keys as GLSL.

#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// Defines the functions of each sampler that is in use.
void defineSamplers(ShapeWriter& writer);

/// The uniforms that hosts bind whole images to.
std::vector<ImageTexture> imageTexturesOf(const Graph& graph);
std::string uniformOf(const Sampler& image);

std::array<ChannelInput, 4> channelInputsOf(const Graph& graph, const ChannelKinds& channels);

std::vector<int> keysReadIn(const Graph& graph);

/// What a reader must set the channels of some code to, as in "iChannel0 to Buffer A". Empty if it reads
/// none.
std::string channelSettings(std::string_view code, const ChannelKinds& channels);

} // namespace sdfc
