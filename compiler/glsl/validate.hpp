#pragma once
// Real GLSL compilers' verdicts. They start up on first use, so a plain compile does not pay for them.

#include <string>
#include <string_view>

namespace sdfc {

/// The WebAssembly build has no such compilers, and finds no faults.
bool checksGlsl();

/// The faults of a Shadertoy Image shader, or nothing: shaderc compiles it, and glslang checks that it keeps
/// to the GLSL ES 3.00 of WebGL 2. Lines are the shader's own.
std::string shadertoyFaults(std::string_view shader);

/// The bytes of a Vulkan 1.0 module, from a whole fragment shader. Throws `CompileError`.
std::string vulkanSpirv(std::string_view fragmentShader);

} // namespace sdfc
