#pragma once
// Images, channels, sound and keys.

#include "compiler/library/builtin.hpp"

namespace sdfc {

std::vector<Builtin> mediaBuiltins();

/// A name for the shader that no other sampler has: `Label 2.png` and "Image" give `label2Image`.
std::string samplerName(const Graph& graph, const std::filesystem::path& file, std::string_view ending);

} // namespace sdfc
