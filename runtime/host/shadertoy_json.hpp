#pragma once

#include "runtime/host/passes.hpp"

#include <string_view>

namespace sdfview {

struct ShadertoyFile {
  Passes passes;
  /// Lines to print, about what was left out without changing the picture.
  std::string warnings;
};

/// Reads the site's export, or its API's answer. Throws `ShaderError`, which cites `name` as the file, for a
/// malformed one and for any input that cannot be supplied.
ShadertoyFile parseShadertoyJson(std::string_view text, std::string_view name = "shader",
                                 bool hasSound = false);

} // namespace sdfview
