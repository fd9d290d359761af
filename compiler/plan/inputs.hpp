#pragma once
// What a scene reads beside its formulas: the channels that it takes, and the room that its images get.

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// Sound and keys take the first channels that the scene has not asked for by number. Throws if none is left.
ChannelKinds claimChannels(const Graph& graph);

/// Those that no channel of the scene's has taken, which buffers may have.
std::vector<int> freeChannels(const ChannelKinds& channels);

/// The samplers that some formula reads while the shader runs.
std::vector<int> samplersInUse(const Graph& graph);

/// Packs the images into what the shader has room for, given so many buffers, and notes the size that each
/// got.
void packImages(Graph& graph, int buffers, bool couldHaveBuffers, std::vector<Problem>& notes);

} // namespace sdfc
