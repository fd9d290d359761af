#pragma once

#include "compiler/mesh/format.hpp"

namespace sdfc {

/// The file's geometry, spelt in the one way that assimp reads well: it refuses many sound files, and reads
/// some damaged ones without complaint. OFF becomes OBJ. Empty if there are no faces. Throws
/// `UnreadableModel`.
std::string mended(std::string bytes, MeshFormat format);

} // namespace sdfc
