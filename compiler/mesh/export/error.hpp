#pragma once

#include "compiler/mesh/export/samples.hpp"

namespace sdfc {

/// From the greatest down: how far the mesh lies from the surface, in each block of the samples.
std::vector<double> errorsOf(const TriangleMesh& mesh, Samples& samples);

} // namespace sdfc
