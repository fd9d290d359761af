#pragma once

#include "compiler/source/sources.hpp"

namespace sdfc::editor {

struct Replacement {
  std::size_t begin = 0, end = 0;
  std::string text;
};

/// The small edits that format a scene, so that an editor's cursor and marks stay with their words. They
/// never touch a byte order mark. Nothing if the scene has a syntax error.
std::optional<std::vector<Replacement>> reformatting(const std::filesystem::path& path,
                                                     std::string_view text);

} // namespace sdfc::editor
