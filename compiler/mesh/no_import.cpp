// Stands in for the folder import/ in a build without its libraries.
#include "compiler/mesh/import/read.hpp"
#include "compiler/mesh/volume/volume.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {
namespace {

[[noreturn]] void refuse(Span request) {
  throw CompileError(request, "this build of sdfc cannot read meshes",
                     "that takes a native build, with -DSDFC_MESH_IMPORT=ON");
}

} // namespace

TriangleMesh readMesh(Sources&, const std::filesystem::path&, Span request, TriangleMesh*) {
  refuse(request);
}
Volume bake(const TriangleMesh&, int, const Progress&) { refuse({}); }

} // namespace sdfc
