#pragma once

#include "compiler/mesh/triangles.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

/// The triangles of an OBJ, STL, PLY or glTF file, with equal vertices joined. STL is turned from Z-up.
/// Faults are blamed on `request`.
TriangleMesh readMesh(Sources& sources, const std::filesystem::path& path, Span request);

} // namespace sdfc
