#pragma once

#include <string>

namespace bench {

/// The unoptimized shader of an unpainted scene, marching the distance function that Shader Park makes of
/// `source`.
std::string withShaderPark(std::string plainShader, const std::string& source);

} // namespace bench
