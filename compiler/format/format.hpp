#pragma once

#include "compiler/source/sources.hpp"

namespace sdfc {

/// Adds a scene to `sources`, and gives it tidied, with its byte order mark and its kind of line end. Throws
/// `CompileErrors` if it has syntax errors, and `CompileError` if it is no text. Call it `onBigStack`.
std::string formatScene(Sources& sources, const std::filesystem::path& path, std::string_view text);

} // namespace sdfc
