#include "compiler/cli/console.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/mesh/contour.hpp"
#include "compiler/mesh/format.hpp"
#include "compiler/pipeline.hpp"

namespace sdfc::cli {

int runMesh(const Request& request) {
  const MeshFormat format = meshFormatOf(request.output).value_or(MeshFormat::Gltf);
  if (format == MeshFormat::Gltf) {
    printFault(request, "the output's name must end in .stl, .obj, .ply or .glb");
    return exitUsage;
  }
  ExportOptions options{.instant = {request.time, {request.mouse[0], request.mouse[1]}},
                        .resolution = request.resolution,
                        .cell = request.cell,
                        .colors = format != MeshFormat::Stl,
                        .progress = request.options.progress};
  if (const std::vector<double>& b = request.bounds; !b.empty())
    options.bounds = Box{{b[0], b[1], b[2]}, {b[3], b[4], b[5]}};
  return deliver(request, withScene(inputsOf(request).front(), request.options, [&](Compilation& job) {
                   if (job.scene.graph[job.scene.root].is(ops::empty) && !job.scene.volumes.empty())
                     throw CompileError(job.start,
                                        "the scene has only volumes, which have no surface to export",
                                        "export the shape that you gave to `volume`");
                   refuseForeign(job.scene, options.colors, "mesh");
                   job.result.output = encodeMesh(contour(std::move(job.scene), options), format);
                 }));
}

} // namespace sdfc::cli
