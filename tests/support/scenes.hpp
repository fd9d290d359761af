#pragma once

#include "compiler/interpret/interpret.hpp"
#include "compiler/source/big_stack.hpp"

namespace sdfc {

/// The scene as the interpreter leaves it, before any pass. Throws `CompileError`.
inline Scene sceneOf(std::string source, const InterpretOptions& options = {}) {
  Scene scene;
  Sources sources;
  MeshStore meshes;
  onBigStack(
      [&] { scene = interpret(sources, meshes, sources.add("test.sdf", std::move(source)), options); });
  return scene;
}

} // namespace sdfc
