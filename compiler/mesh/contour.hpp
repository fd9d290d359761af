#pragma once

#include "compiler/mesh/triangles.hpp"
#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"

namespace sdfc {

constexpr int mostExportResolution = 1024;

struct ExportOptions {
  Instant instant;
  /// Cells along the longest side, unless `cell` gives their size.
  int resolution = 128;
  double cell = 0;
  /// The scene is cut off at this box, and closed there.
  std::optional<Box> bounds;
  bool colors = true;
  Progress progress;
};

/// The scene's surface: closed, manifold, facing outward and with its sharp edges. Throws `CompileError`.
TriangleMesh contour(Scene scene, const ExportOptions& options);

} // namespace sdfc
