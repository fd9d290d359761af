#pragma once

#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"

namespace sdfc {

struct ShaderText {
  std::string code;
  /// For each of the scene's params, its name in the code.
  std::vector<std::string> paramNames;
};

/// GLSL with no version line, which reads Shadertoy's inputs. It defines `map`, and by the target:
/// - `Map`: `surface`, with the prefix before every global name;
/// - `Glsl`, `Spirv`: `main`, which needs the interface in targets/raster.cpp;
/// - otherwise `mainImage`.
ShaderText printShader(const Scene& scene, const Plan& plan, const Options& options);

} // namespace sdfc
