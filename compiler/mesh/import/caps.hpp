#pragma once

#include "compiler/mesh/import/winding.hpp"

#include <span>

namespace sdfc {

/// Adds triangles over a mesh's holes, where its winding number passes one half. Then the surface parts every
/// inside point with whole coordinates from its outside neighbours, and the distances there have no jump.
void capHoles(TriangleMesh& mesh, std::span<const glm::uvec2> rims, const Winding& winding);

} // namespace sdfc
