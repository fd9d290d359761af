#include "compiler/mesh/export/export.hpp"

#include "compiler/analysis/unbounded.hpp"
#include "compiler/mesh/export/contour.hpp"
#include "compiler/mesh/export/error.hpp"
#include "compiler/mesh/export/lost_parts.hpp"
#include "compiler/mesh/export/pruner.hpp"
#include "compiler/mesh/export/simplify.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr int usualCellsAlong = 128;
/// A wall that is this many cells thick is whole at any angle.
constexpr double cellsAcrossThinParts = 1.5;
/// A cell that nobody asked for may take this many blocks of samples, which give some 5 million triangles.
constexpr double mostChosenBlocks = 60'000;
/// As shares of the longest side: the error that a chosen cell aims at, and that of simplifying a tight
/// curve.
constexpr double contourError = 7e-5, curveError = 5e-5;
/// What only makes curves rounder may take fewer.
constexpr double mostRoundingBlocks = 7'000, mostRoundingCells = 512;

void cutOff(Scene& scene, const Box& bounds) {
  Graph& graph = scene.graph;
  const ShapeId cube = graph.add({.op = &ops::primitive,
                                  .args = {graph.constant(bounds.half()), graph.constant(0)},
                                  .primitive = &primitiveNamed("box")});
  const ShapeId placed = graph.wrap(ops::translate, cube, {graph.constant(bounds.centre())});
  // Cutting away the outside, where an intersection would not, leaves the scene's own paint on the cut
  // faces.
  const ShapeId hollow = graph.add({.op = &ops::field, .args = {graph.constant(-1e30)}, .dimensions = 3});
  scene.root =
      graph.add({.op = &ops::subtract,
                 .children = {scene.root, graph.add({.op = &ops::subtract, .children = {hollow, placed}})}});
}

/// One that nearly all of the places have, so that the ends of a taper do not decide it.
double usualThickness(const std::vector<LostPart>& lost) { return lost[lost.size() / 4].thickness; }

/// The cell to try next, if there is one that is affordable and would save parts.
std::optional<double> finerCell(const Samples& samples, std::vector<LostPart> lost, double longest) {
  // A few specks on a large surface would turn up at any cell.
  if (lost.size() < samples.blocks.size() / 50)
    std::erase_if(lost, [](const LostPart& part) { return part.isSpeck; });
  const double affordable =
      std::max(longest / mostExportResolution,
               samples.cell * std::sqrt(static_cast<double>(samples.blocks.size()) / mostChosenBlocks));
  const auto saved = std::ranges::lower_bound(lost, affordable, {}, &LostPart::thickness);
  // Where most would still be lost, the time would buy little.
  if (lost.empty() || lost.end() - saved < saved - lost.begin() || affordable > 0.9 * samples.cell)
    return std::nullopt;
  return std::clamp(usualThickness({saved, lost.end()}) / cellsAcrossThinParts, affordable,
                    0.9 * samples.cell);
}

std::string cellAdvice(const std::vector<LostPart>& lost, double longest) {
  const double cell = usualThickness(lost) / cellsAcrossThinParts;
  if (longest / cell > mostExportResolution)
    return fmt::format("{} them with `offset`, or export a piece at a time with `--bounds`",
                       lost[lost.size() / 4].isGap ? "widen" : "thicken");
  return fmt::format("`--cell {:.2g}` keeps them",
                     std::max(0.95 * cell, 1.05 * longest / mostExportResolution));
}

Problem lossOf(const std::vector<LostPart>& lost, double cell, double longest) {
  const LostPart& part = lost[lost.size() / 4];
  return {{},
          fmt::format("{} about {:.2g} {}, as at [{:.4g}, {:.4g}, {:.4g}], because a cell is {:.3g}",
                      part.isGap ? "gaps" : "parts", part.thickness,
                      part.isGap ? "wide are closed" : "thick are lost or have holes", part.position.x,
                      part.position.y, part.position.z, cell),
          cellAdvice(lost, longest)};
}

/// The cell that would keep small holes and curves round, if that is finer and affordable.
std::optional<double> rounderCell(Samples& samples, const TriangleMesh& mesh, double longest) {
  const double affordable =
      std::max(longest / mostRoundingCells,
               samples.cell * std::sqrt(static_cast<double>(samples.blocks.size()) / mostRoundingBlocks));
  if (affordable > 0.8 * samples.cell) return std::nullopt;
  // A chord's error falls with the square of its length.
  const double wanted = samples.cell * std::sqrt(contourError * longest / errorsOf(mesh, samples).front());
  return wanted < 0.8 * samples.cell ? std::optional(std::max(wanted, affordable)) : std::nullopt;
}

/// Contours the scene, with finer cells if that is allowed and keeps more of it, and simplifies that.
ExportedMesh meshed(Scene& scene, const Box& box, double cell, const ExportOptions& options) {
  const double longest = 2 * maxOf(box.half());
  const bool choosesCell = options.cell <= 0 && options.resolution <= 0;
  bool mayRound = choosesCell;
  for (int triesLeft = choosesCell ? 3 : 0;; --triesLeft) {
    Samples samples(scene, options.instant, box, cell, options.progress);
    const std::vector<LostPart> lost = lostParts(samples);
    if (const auto finer = finerCell(samples, lost, longest); finer && triesLeft > 0) {
      cell = *finer;
      continue;
    }
    StitchedMesh surface = contour(samples, {options.colors, options.tolerance != 0.0});
    if (surface.mesh.triangles.empty() && !lost.empty())
      throw CompileError({}, "the scene has no surface to export: all its parts are thinner than a cell",
                         cellAdvice(lost, longest));
    if (surface.mesh.triangles.empty()) return {};
    if (const auto rounder =
            std::exchange(mayRound, false) ? rounderCell(samples, surface.mesh, longest) : std::nullopt) {
      cell = *rounder;
      continue;
    }
    ExportedMesh result{std::move(surface.mesh), cell};
    if (!lost.empty()) result.warnings.push_back(lossOf(lost, cell, longest));
    if (surface.clashes > 0)
      result.warnings.push_back(
          {{},
           fmt::format("{} could not be kept from crossing", counted(surface.clashes, "triangle")),
           "a file's numbers are coarse far from the origin: move the scene closer to it"});
    // The rest of the tolerance is for what a curved surface does between the vertices that are measured.
    if (const double most = 0.7 * options.tolerance.value_or(cell / 10); most > 0) {
      const double least = choosesCell && !options.tolerance ? std::min(curveError * longest, most) : most;
      result.mesh = simplified(std::move(result.mesh), cell, {least, most}, options.progress);
    }
    result.error = errorsOf(result.mesh, samples).front();
    return result;
  }
}

} // namespace

ExportedMesh exportMesh(Scene scene, const ExportOptions& options) {
  freeze(scene, options.instant);
  Bounds bounds(scene, Horizon::at(options.instant));
  Box box = bounds.of(scene.root);
  if (options.bounds) {
    box = overlap(box, *options.bounds);
    cutOff(scene, *options.bounds);
  }
  const CompileError nothing({}, "the scene has no surface to export",
                             "parts thinner than a cell vanish: raise `--resolution`, and check `--bounds`");
  if (box.empty() || maxOf(box.half()) == 0) throw CompileError(nothing);
  if (!box.finite())
    throw CompileError(findUnbounded(bounds, scene.root).front().span,
                       "the scene is endless, so it has no closed surface",
                       "leave out its planes and endless repeats, or cut them off with `& box(2)`; `sdfc "
                       "mesh` also takes `--bounds "
                       "x0,y0,z0,x1,y1,z1`");
  const double longest = 2 * maxOf(box.half()),
               cell = options.cell > 0
                          ? options.cell
                          : longest / (options.resolution > 0 ? options.resolution : usualCellsAlong);
  if (longest / cell > mostExportResolution + 0.5)
    throw CompileError(
        {}, fmt::format("past the export limit of {} cells along a side", withCommas(mostExportResolution)),
        fmt::format("the scene is {:.4g} long, so `--cell` must be at least {:.4g}", longest,
                    longest / mostExportResolution));

  ExportedMesh result = meshed(scene, box, cell, options);
  if (result.mesh.triangles.empty()) throw CompileError(nothing);
  return result;
}

} // namespace sdfc
