#pragma once
// The two ways to give a volume to a shader.

#include "compiler/mesh/volume/volume.hpp"
#include "compiler/primitives/primitive.hpp"

namespace sdfc {

/// A 3D texture of 32-bit floats, with x fastest, which the shader reads with `texelFetch`.
struct VolumeTexture {
  std::string uniform;
  Int3 size{0};
  int channels = 1;
  std::vector<float> texels;
};

/// `name` is the GLSL function's, and starts every other name.
Primitive inTextures(Volume volume, const std::string& name, std::vector<VolumeTexture>& textures);

/// The distances are rounded to fit, for the CPU too. `tableBytes` must be within `mostTableBytes`.
Primitive inTables(Volume volume, const std::string& name);
std::size_t tableBytes(const Volume& volume);
/// What all of a scene's meshes may take together. Drivers compile larger tables slowly, and read them slowly
/// too.
constexpr std::size_t mostTableBytes = 32 << 10;

} // namespace sdfc
