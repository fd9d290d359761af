#pragma once

#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"

namespace sdfc {

/// Whether it is drawn among a host's triangles, from the host's camera.
inline bool isRaster(Target target) {
  return target == Target::Glsl || target == Target::Spirv || target == Target::Webgl ||
         target == Target::Object;
}

/// Whether it is functions for a host's own shader to call, whose names may take a prefix.
inline bool isLibrary(Target target) { return target == Target::Map || target == Target::Object; }

struct ShaderText {
  /// The scene's opening comment. Where there are no buffers, `code` starts with it.
  std::string heading;
  /// The last pass, and those before it.
  std::string code;
  std::vector<Buffer> buffers;
  /// For `Room::Tabs`, what goes before each pass. Elsewhere each is whole.
  std::string common;
  /// The most array slots in any pass.
  std::size_t slots = 0;
  /// For `Room::Tabs`, the smallest canvas that holds its data.
  int leastPixels = 0;
  std::optional<Texture> tables;
  /// For each of the scene's params, its name in the code.
  std::vector<std::string> paramNames;
};

/// GLSL with no version line, which reads Shadertoy's inputs. It defines `map`, and by the target:
/// - `Map`: `surface`, with the prefix before every global name;
/// - `Glsl`, `Spirv`: `main`, which needs the interface in targets/raster.cpp;
/// - otherwise `mainImage`.
ShaderText printShader(const Scene& scene, const Plan& plan, const Options& options);

} // namespace sdfc
