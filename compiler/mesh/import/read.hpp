#pragma once

#include "compiler/mesh/triangles.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

/// The triangles of a model file, with equal vertices joined. STL and 3MF are turned from Z-up.
/// Faults are blamed on `request`. `negative` gets the parts that a slicer cuts out of it.
TriangleMesh readMesh(Sources& sources, const std::filesystem::path& path, Span request,
                      TriangleMesh* negative = nullptr);

} // namespace sdfc
