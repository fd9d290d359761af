#pragma once

#include "compiler/interpret/marks.hpp"
#include "compiler/mesh/volume/store.hpp"
#include "compiler/scene/scene.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/sources.hpp"

#include <map>

namespace sdfc {

struct InterpretOptions {
  /// Values for params, and the arguments of a camera that replaces the scene's, as source text.
  std::map<std::string, std::string> defines;
  std::string camera;
  /// A lower limit on the steps of evaluation.
  std::size_t mostSteps = limits::steps.most;
  /// Gets the notes of `print`, also before an error.
  std::vector<Problem>* remarks = nullptr;
  /// With this, the scene is marked, and serves only an `Inspector`.
  std::vector<ShapeMark>* marks = nullptr;
};

/// Runs a file and its imports. Throws `CompileErrors`. Call it `onBigStack`.
Scene interpret(Sources& sources, MeshStore& meshes, std::uint32_t file,
                const InterpretOptions& options = {});

} // namespace sdfc
