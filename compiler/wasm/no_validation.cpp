// Stands in for glsl/validate.cpp, since shaderc is many times the size of the compiler.
#include "compiler/glsl/validate.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

bool checksGlsl() { return false; }

std::string shadertoyFaults(std::string_view) { return {}; }

std::string vulkanSpirv(std::string_view) {
  throw CompileError({}, "the WebAssembly build of sdfc cannot write SPIR-V",
                     "use the native build, or give the output of `--target glsl` to glslang");
}

} // namespace sdfc
