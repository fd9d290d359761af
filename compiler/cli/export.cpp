#include "compiler/mesh/export/export.hpp"
#include "compiler/cli/console.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/mesh/format.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/source/outputs.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/source/write_file.hpp"

#include <fmt/format.h>

namespace sdfc::cli {
namespace {

std::string summaryOf(const ExportedMesh& exported) {
  const TriangleMesh& mesh = exported.mesh;
  const Box box = mesh.box();
  const Vec3 size = box.high - box.low, centre = box.centre();
  double volume = 0;
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    volume += glm::dot(Vec3(a) - centre, glm::cross(Vec3(b) - centre, Vec3(c) - centre)) / 6;
  }
  const auto rounded = [](double number) {
    return number >= 1000 ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
  };
  return fmt::format(
      "size {} x {} x {}, volume {}, {} triangles, from cells of {:.3g}, within {:.2g} of the surface",
      rounded(size.x), rounded(size.y), rounded(size.z), rounded(volume), withCommas(mesh.triangles.size()),
      exported.cell, exported.error);
}

/// Adds its warnings and its summary to the job.
TriangleMesh exportedFor(Compilation& job, Scene scene, const ExportOptions& options,
                         const std::string& label) {
  ExportedMesh exported = exportMesh(std::move(scene), options);
  for (const Problem& warning : exported.warnings)
    job.warnings.push_back({job.start, label + warning.message, warning.help});
  job.result.note += (job.result.note.empty() ? "" : "\n      ") + label + summaryOf(exported);
  return std::move(exported.mesh);
}

ShapeId finiteMembers(Bounds& bounds, Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (bounds.of(id).finite()) return id;
  const bool onlyPlaces =
      shape.op->effect == Operator::Effect::Keeps || shape.is(ops::scale) || isUnion(shape);
  if (!onlyPlaces) return graph.empty();
  std::vector<ShapeId> members = shape.children;
  for (ShapeId& member : members) member = finiteMembers(bounds, graph, member);
  return graph.withChildren(id, std::move(members));
}

void leaveOutEndless(Compilation& job, const Instant& instant) {
  Scene& scene = job.scene;
  Bounds bounds(scene, Horizon::at(instant));
  const ShapeId rest = finiteMembers(bounds, scene.graph, scene.root);
  if (rest == scene.root || scene.graph[rest].is(ops::empty)) return;
  scene.root = rest;
  for (ShapeId& statement : scene.statements) statement = finiteMembers(bounds, scene.graph, statement);
  job.result.note = "what is endless, such as a floor, is left out";
}

std::vector<NamedMesh> bodiesOf(Compilation& job, const ExportOptions& options) {
  std::vector<NamedMesh> bodies;
  for (const ShapeId statement : job.scene.statements) {
    Scene own = job.scene;
    own.root = statement;
    normalize(own);
    optimize(own);
    const Box box = Bounds(own, Horizon::at(options.instant)).of(own.root);
    if (overlap(box, options.bounds.value_or(box)).empty()) continue;
    const std::string stem(nameWithin(own.graph, statement));
    std::string name = stem;
    for (int number = 2; std::ranges::count(bodies, name, &NamedMesh::name) > 0; ++number)
      name = fmt::format("{} {}", stem, number);
    bodies.push_back({name, exportedFor(job, std::move(own), options, name + ": ")});
  }
  if (bodies.empty()) throw CompileError(job.start, "the scene has no surface to export");
  return bodies;
}

} // namespace

int runMesh(const Request& request) {
  const MeshFormat format = meshFormatOf(request.output).value_or(MeshFormat::Gltf);
  if (format == MeshFormat::Gltf || format == MeshFormat::Off) {
    printFault(request, "the output's name must end in .stl, .3mf, .obj, .ply or .glb");
    return exitUsage;
  }
  if (request.splitsBodies && format != MeshFormat::ThreeMf) {
    printFault(request, "only a .3mf file can hold `--bodies`");
    return exitUsage;
  }
  requireWritable(request.output);
  ExportOptions options{.instant = {request.time, {request.mouse[0], request.mouse[1]}},
                        .resolution = request.resolution,
                        .cell = request.cell,
                        .colors = format != MeshFormat::Stl,
                        .tolerance = request.tolerance,
                        .progress = request.options.progress};
  if (const std::vector<double>& b = request.bounds; !b.empty())
    options.bounds = Box{{b[0], b[1], b[2]}, {b[3], b[4], b[5]}};
  return deliver(
      request, withScene(inputsOf(request).front(), request.options, [&](Compilation& job) {
        if (job.scene.isFlat)
          throw CompileError(job.start, "a 2D scene has no surface to export",
                             "make it solid with `extrude`");
        if (job.scene.graph[job.scene.root].is(ops::empty) && !job.scene.volumes.empty())
          throw CompileError(job.start, "the scene has only volumes, which have no surface to export",
                             "export the shape that you gave to `volume`");
        if (request.leavesOutEndless) leaveOutEndless(job, options.instant);
        refuseForeign(job.scene, options.colors, "`sdfc mesh`");
        refuseToReplace(request.output, job.sources.dependencies());
        job.result.output = request.splitsBodies
                                ? encodeBodies(bodiesOf(job, options))
                                : encodeMesh(exportedFor(job, std::move(job.scene), options, ""), format);
      }));
}

} // namespace sdfc::cli
