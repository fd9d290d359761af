#pragma once

#include "compiler/mesh/triangles.hpp"
#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

constexpr int mostExportResolution = 1024;

struct ExportOptions {
  Instant instant;
  /// Cells along the longest side, or their size. With neither, the cell is chosen to keep the thin and the
  /// small parts.
  int resolution = 0;
  double cell = 0;
  /// The scene is cut off at this box, and closed there.
  std::optional<Box> bounds;
  bool colors = true;
  /// The greatest error of simplifying, which 0 leaves out. By default it is a tenth of a cell, or less on
  /// tight curves.
  std::optional<double> tolerance;
  Progress progress;
};

struct ExportedMesh {
  TriangleMesh mesh;
  double cell = 0;
  std::vector<Problem> warnings;
  /// The greatest distance from the surface that was found.
  double error = 0;
};

/// The scene's surface: closed, manifold, facing outward, free of crossings and with its sharp edges. Throws
/// `CompileError`.
ExportedMesh exportMesh(Scene scene, const ExportOptions& options);

} // namespace sdfc
