#pragma once

#include "compiler/mesh/import/enclosure.hpp"

namespace sdfc {

/// Cuts away what has solid on both sides, where bodies touch or overlap. The distance to that would fall to
/// zero deep inside. The mesh is in voxels, and is first tried at points `spacing` apart. False if nothing
/// was buried.
bool dropBuriedFaces(TriangleMesh& mesh, const Enclosure& solid, float spacing);

} // namespace sdfc
