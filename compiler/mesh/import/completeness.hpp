#pragma once

#include "compiler/mesh/format.hpp"

namespace sdfc {

/// Why the file is not whole, or nothing. assimp reads many such files without complaint, and hangs on some.
std::string missingPart(std::string_view bytes, MeshFormat format);

} // namespace sdfc
